using System;

namespace Tilewire;

/// <summary>Later versions add types, so skip those that you do not know.</summary>
public enum EventType
{
    /// <summary>
    /// There is a new world, so read the level and the art afresh. It is the first event of every match, and comes
    /// again whenever the match moves to another world. The old bodies are then gone, with no removals.
    /// </summary>
    WorldChanged = Native.TW_EVENT_WORLD_CHANGED,
    /// <summary>The server has dropped events. The view is up to date, but messages are lost.</summary>
    EventsMissed = Native.TW_EVENT_EVENTS_MISSED,
    Contact = Native.TW_EVENT_CONTACT,
    RayShot = Native.TW_EVENT_RAY_SHOT,
    Message = Native.TW_EVENT_MESSAGE,
    Status = Native.TW_EVENT_STATUS,
    TileChanged = Native.TW_EVENT_TILE_CHANGED,
    BodyRemoved = Native.TW_EVENT_BODY_REMOVED,
    WeaponFired = Native.TW_EVENT_WEAPON_FIRED,
    /// <summary>A new client gets one for each player who was already there.</summary>
    PlayerJoined = Native.TW_EVENT_PLAYER_JOINED,
    PlayerLeft = Native.TW_EVENT_PLAYER_LEFT,
    ValueChanged = Native.TW_EVENT_VALUE_CHANGED,
    Sound = Native.TW_EVENT_SOUND,
    Announcement = Native.TW_EVENT_ANNOUNCEMENT,
    ChatLine = Native.TW_EVENT_CHAT_LINE,
    Leaderboard = Native.TW_EVENT_LEADERBOARD,
}

/// <summary>
/// Something that has happened. Read the property that its <see cref="Type"/> names, before the next update. Any
/// other read throws an <see cref="InvalidOperationException"/>.
/// </summary>
public readonly struct MatchEvent
{
    // The content is an item of an arena's array, so that no event is boxed.
    private readonly (Array? Items, int Index) content;
    private readonly Arena arena;
    private readonly long generation;

    internal unsafe MatchEvent(in tw_event from, Arena arena)
    {
        this.arena = arena;
        generation = arena.Generation;
        Tick = from.tick;
        Type = (EventType)from.type;
        void* c = from.@as;
        content = Type switch
        {
            EventType.Contact => Keep(new Contact(*(tw_contact*)c, arena), arena),
            EventType.RayShot => Keep(new RayShot(*(tw_ray_shot*)c, arena), arena),
            EventType.Message => Keep(new Message(*(tw_message*)c, arena), arena),
            EventType.Status => Keep(new Status(*(tw_status*)c, arena), arena),
            EventType.TileChanged => Keep(new TileChanged(*(tw_tile_changed*)c, arena), arena),
            EventType.BodyRemoved => Keep(new BodyRemoved(*(tw_body_removed*)c, arena), arena),
            EventType.WeaponFired => Keep(new WeaponFired(*(tw_weapon_fired*)c), arena),
            EventType.PlayerJoined or EventType.PlayerLeft => Keep(new Player(*(tw_player*)c, arena), arena),
            EventType.ValueChanged => Keep(new ValueChanged(*(tw_value_changed*)c, arena), arena),
            EventType.Sound => Keep(new SoundEvent(*(tw_sound_event*)c), arena),
            EventType.Announcement => Keep(new Announcement(*(tw_announcement*)c, arena), arena),
            EventType.ChatLine => Keep(new ChatLine(*(tw_chat_line*)c, arena), arena),
            EventType.Leaderboard => Keep(new Leaderboard(*(tw_leaderboard*)c, arena), arena),
            _ => default,
        };
    }

    /// <summary>The tick at which it happened. It is 0 for a change of world.</summary>
    public long Tick { get; }
    public EventType Type { get; }

    public Contact Contact => As<Contact>();
    public RayShot RayShot => As<RayShot>();
    public Message Message => As<Message>();
    public Status Status => As<Status>();
    public TileChanged TileChanged => As<TileChanged>();
    public BodyRemoved BodyRemoved => As<BodyRemoved>();
    public WeaponFired WeaponFired => As<WeaponFired>();
    /// <summary>For <see cref="EventType.PlayerJoined"/> and <see cref="EventType.PlayerLeft"/>.</summary>
    public Player Player => As<Player>();
    public ValueChanged ValueChanged => As<ValueChanged>();
    public SoundEvent Sound => As<SoundEvent>();
    public Announcement Announcement => As<Announcement>();
    public ChatLine ChatLine => As<ChatLine>();
    public Leaderboard Leaderboard => As<Leaderboard>();

    private static (Array?, int) Keep<T>(in T item, Arena arena)
    {
        (T[] items, int index) = arena.Place<T>(1);
        items[index] = item;
        return (items, index);
    }

    private T As<T>()
    {
        if (content.Items is not T[] items)
            throw new InvalidOperationException($"An event of the type {Type} does not have this property.");
        arena.Require(generation);
        return items[content.Index];
    }
}
