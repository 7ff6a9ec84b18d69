-- Each is a JSON list, or null if empty. `about` is also null if it is just the author.
ALTER TABLE entries ADD COLUMN about TEXT;
ALTER TABLE entries ADD COLUMN characters TEXT;
ALTER TABLE entries ADD COLUMN dice TEXT;

-- Games whose waiting rows follow an older release's rules. The bot redoes them as it starts.
CREATE TABLE stale_waits (game INTEGER PRIMARY KEY);
INSERT INTO stale_waits SELECT id FROM games;

-- Whom and what each entry is about. Derived from the log by bot/store/entry_index.py.
CREATE TABLE subjects (
    game INTEGER NOT NULL,
    subject TEXT NOT NULL,
    kind TEXT NOT NULL,
    number INTEGER NOT NULL,
    PRIMARY KEY (game, subject, kind, number)
) WITHOUT ROWID;

DROP INDEX by_user;
DROP INDEX by_user_kind;

-- The pieces that each entry changed or relied on, so that a void reads only what could stop it.
CREATE TABLE changed (
    game INTEGER NOT NULL,
    key TEXT NOT NULL,
    number INTEGER NOT NULL,
    PRIMARY KEY (game, key, number)
) WITHOUT ROWID;

DROP INDEX by_changes;

-- Secret stories that someone else has added to since their owner last looked.
CREATE TABLE unseen (
    game INTEGER NOT NULL,
    user TEXT NOT NULL,
    root INTEGER NOT NULL,
    PRIMARY KEY (game, user, root)
) WITHOUT ROWID;

-- The searches that are too long for a button's id.
CREATE TABLE searches (
    game INTEGER NOT NULL,
    digest TEXT NOT NULL,
    user TEXT NOT NULL,
    words TEXT NOT NULL,
    PRIMARY KEY (game, digest, user)
) WITHOUT ROWID;

DROP INDEX by_exceptional;
-- Dropping it would need SQLite 3.35, which some systems that run release 0.1 don't have.
ALTER TABLE entries RENAME COLUMN exceptional TO unused;

-- The servers that the bot has been in. `left_at` is null while it still is.
CREATE TABLE memberships (guild TEXT PRIMARY KEY, left_at INTEGER) WITHOUT ROWID;

-- A person who is half forgotten. After a crash, the rest is done under the same alias.
CREATE TABLE forgetting (
    game INTEGER NOT NULL,
    person TEXT NOT NULL,
    alias TEXT NOT NULL,
    PRIMARY KEY (game, person)
) WITHOUT ROWID;

-- Channels that play in another channel's game. One that has been unlinked keeps its row, so
-- that the buttons on its old messages can still find their game.
CREATE TABLE links (
    game INTEGER NOT NULL,
    channel TEXT NOT NULL,
    name TEXT NOT NULL,
    active INTEGER NOT NULL,
    PRIMARY KEY (game, channel)
) WITHOUT ROWID;

CREATE INDEX links_by_channel ON links (channel, active);

-- Each game's server, and whether that server heard about linking through it.
CREATE TABLE servers (
    game INTEGER PRIMARY KEY,
    guild TEXT NOT NULL,
    knows_of_links INTEGER NOT NULL DEFAULT 0
);

CREATE INDEX servers_by_guild ON servers (guild);

INSERT INTO servers (game, guild)
SELECT id, guild FROM (
    SELECT id, (SELECT guild FROM entries WHERE game = id AND NOT imported LIMIT 1) AS guild
    FROM games
) WHERE guild IS NOT NULL;

-- Finds the note that was taken from a post, so that adding the post again updates it.
CREATE INDEX by_post ON entries (game, json_extract(fact, '$.post.message'), number)
    WHERE kind = 'Note';

-- When to look next at the waits of a game that has reminders on.
CREATE TABLE timers (game INTEGER PRIMARY KEY, due INTEGER NOT NULL);

CREATE INDEX timers_by_due ON timers (due);

-- How often a row of `waiting` has been reminded of, and when last.
CREATE TABLE reminded (
    game INTEGER NOT NULL,
    root INTEGER NOT NULL,
    user TEXT NOT NULL,
    times INTEGER NOT NULL,
    at INTEGER NOT NULL,
    PRIMARY KEY (game, root, user)
) WITHOUT ROWID;

-- When Nudge last pinged each person.
CREATE TABLE nudged (
    game INTEGER NOT NULL,
    user TEXT NOT NULL,
    at INTEGER NOT NULL,
    PRIMARY KEY (game, user)
) WITHOUT ROWID;

-- An upload that is being written, or that waits for a GM to say how to read it.
CREATE TABLE table_offers (
    game INTEGER NOT NULL,
    id INTEGER NOT NULL,
    at INTEGER NOT NULL,
    asked INTEGER NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (game, id)
) WITHOUT ROWID;

-- A set of rows belongs to a table's piece or to an offer. With neither, it is swept away.
CREATE TABLE row_sets (
    game INTEGER NOT NULL,
    id INTEGER NOT NULL,
    piece TEXT,
    offer INTEGER,
    bytes INTEGER NOT NULL,
    PRIMARY KEY (game, id)
) WITHOUT ROWID;

CREATE INDEX row_sets_by_piece ON row_sets (game, piece) WHERE piece IS NOT NULL;
CREATE INDEX row_sets_unused ON row_sets (game, id) WHERE piece IS NULL AND offer IS NULL;

-- One record for each row, so that a draw reads one and a save can be split up.
CREATE TABLE table_rows (
    game INTEGER NOT NULL,
    row_set INTEGER NOT NULL,
    high INTEGER NOT NULL,
    low INTEGER NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (game, row_set, high)
) WITHOUT ROWID;

INSERT INTO row_sets (game, id, piece, bytes)
SELECT game, row_number() OVER (PARTITION BY game ORDER BY key), 'table/' || substr(key, 6), 0
FROM pieces WHERE key GLOB 'rows/*';

INSERT INTO table_rows
SELECT sets.game, sets.id, json_extract(each.value, '$[1]'), json_extract(each.value, '$[0]'),
    json_extract(each.value, '$[2]')
FROM row_sets AS sets
JOIN pieces ON pieces.game = sets.game AND pieces.key = 'rows/' || substr(sets.piece, 7)
JOIN json_each(pieces.value, '$.rows') AS each;

UPDATE row_sets SET bytes = (
    SELECT coalesce(sum(length(CAST(text AS BLOB))), 0) FROM table_rows
    WHERE table_rows.game = row_sets.game AND row_set = row_sets.id
);

DELETE FROM pieces WHERE key GLOB 'rows/*';
