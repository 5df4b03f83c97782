namespace Tilewire.Tests;

/// <summary>Uses the whole package, and prints the lines of ../scenario.txt.</summary>
internal sealed class Scenario(Client client)
{
    private readonly HashSet<EventType> seen = [];

    public static void Run(string address, string recording)
    {
        Visit(address, "green");
        using (var client = Client.Connect(
            new() { Address = address, Name = "Zoë", Team = "blue", PlayerKey = "the key of the scenario" }))
        {
            new Scenario(client).Play(address);
        }
        using var replay = Replay.Open(recording);
        replay.Seek(1);
        replay.Update(0.5);
        Say("replay:", replay.Match, replay.Complete, replay.Position, replay.Bodies.Length > 0);
    }

    private static void Say(params object?[] words) =>
        Console.WriteLine(string.Join(' ', words.Select(each => each is bool flag ? (flag ? 1 : 0) : each)));

    /// <summary>Another client tries to join, and then leaves.</summary>
    private static void Visit(string address, string team)
    {
        using var other = Client.Connect(new() { Address = address, Name = "Bo", Team = team });
        for (; other.State == ClientState.Joining; Thread.Sleep(10)) other.Update();
        if (other.Ending is Ending ending) Say("refused:", ending.Reason);
    }

    private void Play(string address)
    {
        PlayUntil(EventType.Contact);
        ReadLevel(client.Level, client.OwnPlayer!.Value);
        ReadArt(client.Art);
        ReadBodies(client.Art, client.OwnBody!.Value);
        Act();
        Visit(address, "blue");
        PlayUntil(EventType.PlayerLeft);

        seen.Clear();
        client.Send("map", "cellar");
        PlayUntil(EventType.WorldChanged);
        client.Leave();
        Say("left:", client.Ending?.Reason, client.Send("late"));
    }

    /// <summary>Null for an event that the scenario does not wait for.</summary>
    private object?[]? Words(MatchEvent e) => e.Type switch
    {
        EventType.WorldChanged => ["world:", client.Art.MapTitle],
        EventType.EventsMissed => ["events missed"],
        EventType.PlayerJoined => ["player joined:", e.Player.Name],
        EventType.PlayerLeft => ["player left:", e.Player.Name],
        EventType.Announcement => ["announcement:", e.Announcement.Text],
        EventType.Contact => ["contact:", e.Contact.A.Kind, e.Contact.B.Kind],
        EventType.Message => ["message:", e.Message.Name, e.Message.Data.Length, e.Message.Data[1]],
        EventType.Sound => ["sound:", e.Sound.Sound, e.Sound.Position?.X, e.Sound.Position?.Y],
        EventType.TileChanged => ["tile changed:", e.TileChanged.Cell.X, e.TileChanged.Cell.Y, e.TileChanged.OldClass],
        EventType.BodyRemoved when e.BodyRemoved is { Body.Player: 0 } gone =>
            ["body removed:", gone.Body.Kind, gone.Position.X, gone.Position.Y, gone.Why == Removal.ByMode],
        EventType.ValueChanged =>
            ["value changed:", e.ValueChanged.Value.Name, e.ValueChanged.Value.Text, e.ValueChanged.Erased],
        EventType.Status when e.Status.Scores[1] > 0 => ["status:", e.Status.Round, e.Status.Scores[1]],
        EventType.Leaderboard when e.Leaderboard is { Entries: [var best] } board =>
            ["leaderboard:", board.Name, board.Title, board.Time, best.Name, best.Score],
        EventType.ChatLine => ["chat:", e.ChatLine.Name, e.ChatLine.Text, e.ChatLine.ToTeam],
        EventType.WeaponFired => ["weapon fired:", e.WeaponFired.Weapon, e.WeaponFired.Heading.X > 0.9],
        EventType.RayShot => ["ray shot:", e.RayShot.Shooter.Kind, e.RayShot.Weapon, e.RayShot.Hit is null],
        _ => null,
    };

    private void PlayFrame()
    {
        Thread.Sleep(10);
        client.Update();
        foreach (MatchEvent each in client.Events)
        {
            if (Words(each) is not { } words) continue;
            Say(words);
            seen.Add(each.Type);
        }
    }

    private void PlayUntil(params EventType[] types)
    {
        while (!seen.IsSupersetOf(types)) PlayFrame();
    }

    private void ReadLevel(Level level, Player own)
    {
        int red = level.Team("red");
        Say("joined:", client.Match, own.Name, level.Name(own.Team), red, own.Bot);
        Say("level:", level.TickRate, level.Bounds.Width, level.Bounds.Height, level.HasChat, level.Buttons[1],
            level.PlayerTeams.Length);
        Cell cell = level.CellAt(new(2.5f, 3.5f));
        Rect area = level.AreaOf(cell);
        Say("cells:", cell.X, cell.Y, area.X, area.Y, level.Classes(new(0, 0))[0], level.Has(new(0, 0), "wall"),
            level.Blocked(area with { X = 0.5f }, "hero", red), level.Blocked(area, "hero", red));
    }

    private static void ReadArt(Art art)
    {
        var (sound, control, layer, sky) = (art.Sounds[0], art.Controls[0], art.Layers[0], art.Scenery()[0]);
        Say("art:", art.Title, art.MapTitle, art.TilePixels.X, art.Background, sound.Name, sound.Bytes.Length,
            art.Hud[0].Name, control.Button, control.Keys[0]);
        Say("layer:", layer.Name, layer.Opacity, layer.Parallax.X, sky.RepeatX, sky.Opacity);
        ReadOnlySpan<Tile> tiles = art.Tiles(0, art.CellsIn(0, new(0, 0, 40, 12)));
        AnimationFrame frame = art.Frame(tiles[41].Picture!.Value.Animation);
        Say("tiles:", tiles.Length, tiles[41].TileClass, art.Images[frame.Image].Width, frame.Source.Width,
            art.TileShape(0, new(0, 0))[0].Points.Length, art.TileSurface("ice").Grip);
    }

    private void ReadBodies(Art art, Body hero)
    {
        var (look, swing, nose) = (art.Look(hero), art.Swing(hero, 0), art.Parts(hero)[0]);
        Say("hero:", hero.Own, hero.Values.Number("health"), hero.Values.Text("motto"), look.Z,
            look.FirstValues.Number("health"), swing?.Arc, swing?.Reach, art.Shape(hero)[0].Radius, nose.Name,
            nose.Sensor, hero.Sprite?.Source.Width);
        Joint rope = client.Joints[0];
        Body lamp = client.Body(rope.Body)!.Value;
        Say("lamp:", lamp.Tag, lamp.Position.X, lamp.Position.Y, lamp.Line?.X, lamp.Line?.Y,
            rope.Type == JointType.Rope, rope.Anchor.X, rope.Anchor.Y);
        Contact contact = client.Contacts[0];
        Say("touching:", contact.A.Kind, contact.B.Kind, contact.Solid);
    }

    private void Act()
    {
        client.Send("show", [0, 255, 10]);
        client.Chat("héllo 世界", toTeam: true);
        client.SetInput(buttons: client.Level.Button("swing"));
        PlayUntil([.. Enum.GetValues<EventType>().Except([EventType.EventsMissed, EventType.PlayerLeft])]);
        client.SetInput(move: new(1, 0), buttons: client.Level.Button("dash"));
        while (client.OwnBody?.Velocity.X <= 10) PlayFrame();
        Say("dashed:", client.Stats.Snapshots > 0);
        client.SetInput();
    }
}
