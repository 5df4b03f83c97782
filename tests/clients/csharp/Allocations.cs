namespace Tilewire.Tests;

/// <summary>Plays as a game would, and prints the bytes that each frame allocated and the events that it had.</summary>
internal static class Allocations
{
    private const int Frames = 400;

    public static void Run(string address)
    {
        using var client = Client.Connect(new() { Address = address });
        for (; client.OwnBody is null; Thread.Sleep(10)) client.Update();
        for (int frame = 0; frame < Frames; frame++)
        {
            Thread.Sleep(10);
            long before = GC.GetAllocatedBytesForCurrentThread();
            int read = PlayFrame(client);
            long bytes = GC.GetAllocatedBytesForCurrentThread() - before;
            Console.WriteLine($"{bytes} {client.Events.Length} {read}");
        }
    }

    /// <summary>Returns how many things it has read.</summary>
    private static int PlayFrame(Client client)
    {
        uint buttons = client.Level.Button("swing") | client.Level.Button("dash");
        client.SetInput(move: new(client.Tick % 40 < 20 ? 1 : -1, 0), buttons: buttons);
        client.Update();
        Art art = client.Art;
        int read = art.Tiles(0, art.CellsIn(0, client.Level.Bounds)).Length + art.Scenery().Length;
        read += client.Joints.Length + client.Contacts.Length + client.Players.Length + client.Status.Scores.Length;
        foreach (ref readonly Body body in client.Bodies)
        {
            read += body.Kind.Length + body.Values.Text("motto").Length + art.Look(body).FirstValues.Length;
            read += art.Shape(body).Length + art.Parts(body).Length;
        }
        foreach (MatchEvent each in client.Events)
        {
            if (each.Type == EventType.Contact) read += each.Contact.A.Kind.Length;
        }
        return read + (client.OwnPlayer?.Name.Length ?? 0);
    }
}
