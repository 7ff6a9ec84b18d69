-- Where people's names stand in the entry: a JSON list, or null if nowhere.
ALTER TABLE entries ADD COLUMN mentions TEXT;

-- The advice that a game has been given already, and is not given again.
CREATE TABLE notices (
    game INTEGER NOT NULL,
    topic TEXT NOT NULL,
    PRIMARY KEY (game, topic)
) WITHOUT ROWID;
