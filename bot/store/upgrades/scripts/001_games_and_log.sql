-- A game with no channel is half imported or half erased. Nobody can reach it.
CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    channel TEXT UNIQUE
);

CREATE TABLE pieces (
    game INTEGER NOT NULL,
    key TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (game, key)
) WITHOUT ROWID;

-- Keyed by game first, so that one game's log lies together on disk.
CREATE TABLE entries (
    game INTEGER NOT NULL,
    number INTEGER NOT NULL,
    root INTEGER NOT NULL,
    kind TEXT NOT NULL,
    user TEXT NOT NULL,
    name TEXT NOT NULL,
    at INTEGER NOT NULL,
    guild TEXT,
    channel TEXT NOT NULL,
    message TEXT,
    scene INTEGER,
    secret_to TEXT,
    private_thread TEXT,
    by_hand INTEGER NOT NULL,
    imported INTEGER NOT NULL,
    void INTEGER NOT NULL,
    exceptional INTEGER NOT NULL,
    interaction INTEGER,
    search TEXT NOT NULL,
    line TEXT NOT NULL,
    fact TEXT NOT NULL,
    changes TEXT,
    PRIMARY KEY (game, number)
) WITHOUT ROWID;

CREATE UNIQUE INDEX by_interaction ON entries (interaction) WHERE interaction IS NOT NULL;
CREATE INDEX by_root ON entries (game, root, number) WHERE root != number;
CREATE INDEX by_kind ON entries (game, kind, number);
CREATE INDEX by_user ON entries (game, user, number);
CREATE INDEX by_user_kind ON entries (game, user, kind, number);
CREATE INDEX by_scene ON entries (game, scene, number) WHERE scene IS NOT NULL;
CREATE INDEX by_exceptional ON entries (game, number) WHERE exceptional;
CREATE INDEX by_changes ON entries (game, number) WHERE changes IS NOT NULL;

-- Who must act on which story. Derived from the log, so that /pending need not read all of it.
CREATE TABLE waiting (
    game INTEGER NOT NULL,
    root INTEGER NOT NULL,
    user TEXT NOT NULL,
    PRIMARY KEY (game, root, user)
) WITHOUT ROWID;

CREATE INDEX waiting_by_user ON waiting (game, user, root);
