namespace Tilewire.Tests;

/// <summary>A guest of the match that support/checks.js describes.</summary>
internal static class Guest
{
    public static void Run(string address, string name)
    {
        using var client = Client.Connect(new() { Address = address, Name = name });
        while (client.Active)
        {
            Thread.Sleep(10);
            client.Update();
            if (!client.Ready) continue;
            Report(client);
            client.SetInput(move: new(client.Tick % 60 < 30 ? 1 : -1, 0), buttons: client.Level.Button("dash"));
        }
    }

    private static void Report(Client client)
    {
        void Say(string line) => Console.WriteLine($"{client.Art.MapTitle}: {line}");

        if (client.Stats.Transport == Transport.Udp) Say("on udp");
        if (client.OwnBody?.Velocity.X > 10) Say("dashed");
        foreach (ref readonly Body body in client.Bodies)
        {
            if (client.Player(body.Player) is Player player && body.Velocity.X > 1) Say($"{player.Name} moves");
        }
        foreach (MatchEvent each in client.Events)
        {
            if (each.Type == EventType.Announcement) client.Chat(each.Announcement.Text);
            if (each.Type == EventType.ChatLine) Say($"{each.ChatLine.Name} says {each.ChatLine.Text}");
            if (each.Type == EventType.Contact) Say($"{each.Contact.A.Kind} touches {each.Contact.B.Kind}");
        }
    }
}
