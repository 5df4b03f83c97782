using System.Reflection;

namespace Tilewire.Tests;

/// <summary>Each mistake of a user gives the ordinary exception of .NET, and never a crash.</summary>
internal static class Mistakes
{
    private const BindingFlags Unwrapped = BindingFlags.DoNotWrapExceptions;

    public static void Run(string address, string recording)
    {
        WrongOptions(address);
        WrongArguments(address);
        WrongRecordings(recording);
        KeptTooLong(address);
        QueriesWithoutUpdates(address);
        UseAfterDispose(Join(address), Replay.Open(recording));
        DisposeFromAnotherThread(recording);
    }

    public static void RunWithoutLibrary()
    {
        Throws<DllNotFoundException>("tilewire", () => Client.Connect(new()));
        Throws<DllNotFoundException>("tilewire", () => Replay.FromBytes([1]));
        // A handle that was never made must not call the library as it is finalized.
        GC.Collect();
        GC.WaitForPendingFinalizers();
    }

    private static void Throws<T>(string part, Func<object?> mistake) where T : Exception =>
        Throws<T>(part, () => { mistake(); });

    private static void Throws<T>(string part, Action mistake) where T : Exception
    {
        try
        {
            mistake();
        }
        catch (T failure) when (failure.Message.Contains(part, StringComparison.Ordinal))
        {
            return;
        }
        throw new InvalidOperationException($"There was no {typeof(T).Name} with \"{part}\".");
    }

    private static Client Join(string address)
    {
        var client = Client.Connect(new() { Address = address });
        for (; client.OwnBody is null; Thread.Sleep(10)) client.Update();
        return client;
    }

    private static void WrongOptions(string address)
    {
        Throws<ArgumentNullException>("options", () => Client.Connect(null!));
        Throws<ArgumentException>("is not HOST:PORT", () => Client.Connect(new() { Address = "a:b" }));
        Throws<ArgumentException>("null character", () => Client.Connect(new() { Name = "a\0b" }));
        Throws<ArgumentException>("transport", () => Client.Connect(new() { Transport = (Transport)9 }));
        Throws<ArgumentException>("loss", () => Client.Connect(new() { Conditions = new() { Loss = double.NaN } }));
        using var joining = Client.Connect(new() { Address = address });
        Throws<InvalidOperationException>("no world yet", () => joining.Level);
    }

    private static void WrongArguments(string address)
    {
        using Client client = Join(address);
        Throws<ArgumentException>("jump", () => client.Level.Button("jump"));
        Throws<ArgumentNullException>("name", () => client.Level.Team(null!));
        Throws<ArgumentException>("256", () => client.Chat(new string('x', 5000)));
        Throws<ArgumentException>("1024", () => client.Send("big", new byte[2000]));
        Throws<ArgumentOutOfRangeException>("layer", () => client.Art.CellsIn(-1, default));
        Throws<ArgumentException>("layer", () => client.Art.CellsIn(7, default));
        Throws<ArgumentException>("key", () => client.Art.Shape(default).Length);
        Throws<InvalidOperationException>("WorldChanged", () => default(MatchEvent).Contact);
        client.Update();
        Require(client.Active, "the session goes on");
    }

    private static void WrongRecordings(string recording)
    {
        Throws<FileNotFoundException>("missing", () => Replay.Open(recording + ".missing"));
        Throws<ArgumentException>("empty", () => Replay.FromBytes([]));
        Throws<ArgumentException>("recording", () => Replay.FromBytes("not one"u8));
        using var replay = Replay.Open(recording);
        replay.Update(0);
        Require(replay.Events[0].Type == EventType.WorldChanged, "the first update reports the world");
    }

    private static void Require(bool holds, string what)
    {
        if (!holds) throw new InvalidOperationException($"It is not so that {what}.");
    }

    private static void KeptTooLong(string address)
    {
        using Client client = Join(address);
        var (hero, player) = (client.OwnBody!.Value, client.OwnPlayer);
        client.Chat("hello");
        MatchEvent said = default;
        while (said.Type != EventType.ChatLine)
        {
            Thread.Sleep(10);
            client.Update();
            said = Array.Find(client.Events.ToArray(), each => each.Type == EventType.ChatLine);
        }
        ChatLine line = said.ChatLine;
        client.Update();
        Throws<InvalidOperationException>("earlier update", () => said.ChatLine);
        Throws<InvalidOperationException>("earlier update", () => hero.Values.Length);
        Require(line.Text == "hello" && hero.Kind == "hero" && player == client.OwnPlayer, "copies last");
        Require((2 * (hero.Position + new Vec2(3, 4) - hero.Position) / 2).Length() is > 4.99f and < 5.01f, "Vec2 adds");
    }

    private static void QueriesWithoutUpdates(string address)
    {
        using Client client = Join(address);
        CellRange all = client.Art.CellsIn(0, client.Level.Bounds);
        ReadOnlySpan<Tile> first = client.Art.Tiles(0, all);
        for (int i = 0; i < 5000; i++) client.Art.Tiles(0, all with { First = new(1, 1) });
        Require(GC.GetTotalMemory(forceFullCollection: true) < 64 << 20, "2 million tiles are not all kept");
        Require(first[0].Cell == new Cell(0, 0), "the first result is still valid");
    }

    private static void UseAfterDispose(Client client, Replay replay)
    {
        var (level, art, bodies, kind) = (client.Level, client.Art, client.Bodies.ToArray(), client.Bodies[0].Kind);
        foreach (MatchView view in new MatchView[] { client, replay, client }) view.Dispose();
        Require(!client.Active && bodies[0].Kind == kind, "a copy outlasts its client");
        Require(client.State == ClientState.Ended && client.Ending?.Reason == "left", "so does the ending");

        Throws<ObjectDisposedException>("", () => client.Bodies.Length);
        Throws<ObjectDisposedException>("", () => client.Joints.Length);
        Throws<ObjectDisposedException>("", () => client.Send("late"));
        Throws<ObjectDisposedException>("", () => client.Chat("late"));
        Throws<ObjectDisposedException>("", () => level.Team("red"));
        Throws<ObjectDisposedException>("", () => art.Shape(bodies[0]).Length);
        Throws<ObjectDisposedException>("", client.Update);
        Throws<ObjectDisposedException>("", client.Leave);
        Throws<ObjectDisposedException>("", () => client.SetInput());
        Throws<ObjectDisposedException>("", () => replay.Seek(0));
        foreach (MatchView view in new MatchView[] { client, replay })
        {
            foreach (PropertyInfo each in view.GetType().GetProperties())
            {
                bool lasts = each.Name is nameof(Client.Active) or nameof(Client.State) or nameof(Client.Ending);
                if (!lasts && !each.PropertyType.IsByRefLike)
                    Throws<ObjectDisposedException>("", () => each.GetValue(view, Unwrapped, null, null, null));
            }
        }
    }

    private static void DisposeFromAnotherThread(string recording)
    {
        for (int round = 0; round < 50; round++)
        {
            var replay = Replay.Open(recording);
            var disposer = new Thread(replay.Dispose);
            disposer.Start();
            Throws<ObjectDisposedException>("", () =>
            {
                for (int frame = 0; ; frame++) replay.Seek(frame % 2);
            });
            disposer.Join();
        }
    }
}
