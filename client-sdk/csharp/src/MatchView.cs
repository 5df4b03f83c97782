using System;

namespace Tilewire;

/// <summary>
/// A match as it should be drawn now. A <see cref="Client"/> and a <see cref="Replay"/> are both one. Every span,
/// also one inside a struct, is valid until the next update. Strings and numbers last.
/// </summary>
public abstract unsafe class MatchView : IDisposable
{
    private tw_view raw;
    private Slice<Body> bodies;
    private Slice<MatchEvent> events;
    private Slice<MatchEvent> heldEvents;
    private Slice<Player> players;
    private Slice<Value> values;
    private Status status;
    private Body? ownBody;
    // These are read from the library when they are first asked for.
    private Slice<Contact>? contacts;
    private Slice<Joint>? joints;
    private Level? level;
    private Art? art;

    private protected MatchView(Handle handle) => Handle = handle;

    /// <summary>Whether the world has arrived. Until then the spans are empty.</summary>
    public bool Ready => Checked(raw.ready) != 0;
    /// <summary>The bodies, oldest first.</summary>
    public ReadOnlySpan<Body> Bodies => Checked(bodies);
    /// <summary>The body that this client controls. A spectator and a replay have none.</summary>
    public Body? OwnBody => Checked(ownBody);
    /// <summary>What has happened in the last update, in order.</summary>
    public ReadOnlySpan<MatchEvent> Events => Checked(events);
    /// <summary>All players, sorted by id. Spectators are not included.</summary>
    public ReadOnlySpan<Player> Players => Checked(players);
    /// <summary>The values of the match, sorted by name.</summary>
    public ReadOnlySpan<Value> Values => Checked(values);
    public Status Status => Checked(status);
    /// <summary>The seconds left in the current phase, if it has a time limit.</summary>
    public double? TimeLeft => Checked(raw.time_left) >= 0 ? raw.time_left : null;

    /// <summary>The names that the game defines, and the current state of the map.</summary>
    /// <exception cref="InvalidOperationException">The view is not <see cref="Ready"/>.</exception>
    public Level Level
    {
        get { lock (Handle) return Checked(level ??= new Level(Handle, Frame)); }
    }

    /// <summary>How the match looks and sounds.</summary>
    /// <exception cref="InvalidOperationException">The view is not <see cref="Ready"/>.</exception>
    public Art Art
    {
        get { lock (Handle) return Checked(art ??= new Art(Handle, Frame)); }
    }

    /// <summary>The contacts that have begun and not ended.</summary>
    public ReadOnlySpan<Contact> Contacts
    {
        get
        {
            tw_array from;
            lock (Handle)
            {
                Handle.Check(Native.tw_get_contacts(Handle, &from));
                return contacts ??= Frame.Copy(from, (in tw_contact c, Arena to) => new Contact(c, to));
            }
        }
    }

    /// <summary>The joints whose bodies are both drawn.</summary>
    public ReadOnlySpan<Joint> Joints
    {
        get
        {
            tw_array from;
            lock (Handle)
            {
                Handle.Check(Native.tw_get_joints(Handle, &from));
                return joints ??= Frame.Copy(from, (in tw_joint c, Arena _) => new Joint(c));
            }
        }
    }

    private protected Handle Handle { get; }
    /// <summary>The memory that each update uses again.</summary>
    private protected Arena Frame { get; } = new();

    /// <summary>The body with this id, if there is one.</summary>
    public Body? Body(uint id)
    {
        foreach (ref readonly Body each in Bodies)
        {
            if (each.Id == id && id != 0) return each;
        }
        return null;
    }

    /// <summary>The player with this id, if there is one.</summary>
    public Player? Player(uint id)
    {
        foreach (ref readonly Player each in Players)
        {
            if (each.Id == id) return each;
        }
        return null;
    }

    /// <summary>Frees the native memory now. A client also leaves its match.</summary>
    public void Dispose()
    {
        lock (Handle)
        {
            if (!Handle.IsClosed) BeforeDispose();
            Handle.Dispose();
        }
        GC.SuppressFinalize(this);
    }

    private protected virtual void BeforeDispose() { }

    /// <summary>Returns its argument, unless this view has been disposed of.</summary>
    private protected T Checked<T>(T value) =>
        Handle.IsClosed ? throw new ObjectDisposedException($"Tilewire.{(this is Client ? "Client" : "Replay")}") : value;

    /// <summary>Copies the view after an update. The caller has locked the handle.</summary>
    private protected void ReadView()
    {
        tw_view* from;
        Handle.Check(Native.tw_get_view(Handle, &from));
        if (heldEvents.Count == 0) Frame.Clear();
        raw = *from;
        bodies = Frame.Copy(raw.bodies, (in tw_body c, Arena to) => new Body(c, to));
        events = Frame.Copy(raw.events, (in tw_event c, Arena to) => new MatchEvent(c, to));
        players = Frame.Copy(raw.players, (in tw_player c, Arena to) => new Player(c, to));
        values = Value.Copy(raw.values, Frame);
        status = new Status(*raw.status, Frame);
        ownBody = raw.own_body == null ? null : new Body(*raw.own_body, Frame);
        contacts = null;
        joints = null;
        if (events.Count > 0 && events.Span[0].Type == EventType.WorldChanged) (level, art) = (null, null);
        if (heldEvents.Count > 0) ReleaseEvents();
    }

    /// <summary>Keeps the events for the next update, so that a loop which starts with an update misses none.</summary>
    private protected void HoldEvents() => (heldEvents, events) = (events, default);

    private void ReleaseEvents()
    {
        Slice<MatchEvent> all = Frame.Reserve<MatchEvent>(heldEvents.Count + events.Count);
        heldEvents.Span.CopyTo(all.Span);
        events.Span.CopyTo(all.Span[heldEvents.Count..]);
        (heldEvents, events) = (default, all);
    }
}
