-- Where people's names stand in the entry: a JSON list, or null if nowhere.
ALTER TABLE entries ADD COLUMN mentions TEXT;

-- The advice that a game has been given already, and is not given again.
CREATE TABLE notices (
    game INTEGER NOT NULL,
    topic TEXT NOT NULL,
    PRIMARY KEY (game, topic)
) WITHOUT ROWID;

-- A named cost no longer waits, nor does a canon check in a DM.
INSERT OR IGNORE INTO stale_waits SELECT id FROM games;

-- A command that waits for its author to answer a question about it.
CREATE TABLE held_commands (
    game INTEGER NOT NULL,
    user TEXT NOT NULL,
    id INTEGER NOT NULL,
    choices TEXT NOT NULL,
    PRIMARY KEY (game, user, id)
) WITHOUT ROWID;

-- Where each post that was added to the journal belongs: after entry `follows`, in its scene.
CREATE TABLE post_places (
    game INTEGER NOT NULL,
    number INTEGER NOT NULL,
    message TEXT NOT NULL,
    follows INTEGER NOT NULL,
    scene INTEGER,
    PRIMARY KEY (game, number)
) WITHOUT ROWID;
