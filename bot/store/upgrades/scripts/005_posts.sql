-- The channels and threads whose posts are kept, from message id `since` on. Null is off.
CREATE TABLE kept_channels (
    game INTEGER NOT NULL,
    channel TEXT NOT NULL,
    since INTEGER,
    PRIMARY KEY (game, channel)
) WITHOUT ROWID;

-- What became of each post that was kept, or was a roll or an answer. It holds no words.
CREATE TABLE heard_posts (
    game INTEGER NOT NULL,
    message INTEGER NOT NULL,
    channel TEXT NOT NULL,
    user TEXT NOT NULL,
    original INTEGER NOT NULL,
    note INTEGER NOT NULL,
    answer INTEGER NOT NULL,
    roll INTEGER NOT NULL,
    failed_digest TEXT NOT NULL,
    error_message INTEGER NOT NULL,
    PRIMARY KEY (game, message)
) WITHOUT ROWID;
CREATE INDEX heard_by_message ON heard_posts (message);
CREATE INDEX kept_by_channel ON heard_posts (channel, message) WHERE note;

-- Whose posts are not kept, in any game, by a digest of their id. Once they opt in again, it
-- holds only for the messages before id `until`.
CREATE TABLE opt_outs (person TEXT PRIMARY KEY, until INTEGER) WITHOUT ROWID;

-- The stories that one post rolled, by the first of them. Their cards share a message.
CREATE TABLE neighbours (
    game INTEGER NOT NULL,
    root INTEGER NOT NULL,
    first INTEGER NOT NULL,
    PRIMARY KEY (game, root)
) WITHOUT ROWID;
CREATE INDEX neighbours_by_first ON neighbours (game, first);

-- The /status card that edits itself, with a digest of what it shows.
CREATE TABLE pinned_cards (
    game INTEGER PRIMARY KEY,
    guild TEXT,
    channel TEXT NOT NULL,
    parent TEXT,
    message TEXT NOT NULL,
    shown TEXT NOT NULL
);

-- Who has been seen as a GM. `acted` is their last entry that only a GM could make, `told` is
-- whether they have been pinged since they last did anything, and `manages` is whether they had
-- Manage Channels in the game's home when that could last be seen.
CREATE TABLE known_gms (
    game INTEGER NOT NULL,
    user TEXT NOT NULL,
    acted INTEGER NOT NULL DEFAULT 0,
    told INTEGER NOT NULL DEFAULT 0,
    told_in_thread INTEGER NOT NULL DEFAULT 0,
    manages INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (game, user)
) WITHOUT ROWID;

-- A V20 roll that botched no longer waits to be resisted.
INSERT OR IGNORE INTO stale_waits SELECT id FROM games;
