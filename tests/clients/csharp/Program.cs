using Tilewire.Tests;

// The output is UTF-8 on every system.
Console.SetOut(new StreamWriter(Console.OpenStandardOutput()) { AutoFlush = true });
switch (args)
{
    case ["scenario", string address, string recording]: Scenario.Run(address, recording); break;
    case ["guest", string address, string name]: Guest.Run(address, name); break;
    case ["mistakes", string address, string recording]: Mistakes.Run(address, recording); break;
    case ["no-library"]: Mistakes.RunWithoutLibrary(); break;
    case ["allocations", string address]: Allocations.Run(address); break;
    default: throw new ArgumentException("These are not the arguments of a test.");
}
