-- The latest message that showed a story again, such as the newest of a conflict's cards.
CREATE TABLE newest_cards (
    game INTEGER NOT NULL,
    root INTEGER NOT NULL,
    guild TEXT,
    channel TEXT NOT NULL,
    message TEXT NOT NULL,
    PRIMARY KEY (game, root)
) WITHOUT ROWID;

-- Who began each game in a DM. In a group DM, nobody else may erase it.
CREATE TABLE starters (game INTEGER PRIMARY KEY, user TEXT NOT NULL);
INSERT INTO starters
SELECT id, user FROM (
    SELECT id, (
        SELECT user FROM entries WHERE game = id AND NOT imported ORDER BY number LIMIT 1
    ) AS user
    FROM games WHERE id NOT IN (SELECT game FROM servers)
-- A shorter id stands for someone who has been forgotten.
) WHERE length(user) > 12;

-- These name characters and items by their new ids, once each entry has been rewritten.
DELETE FROM subjects;
DELETE FROM changed;

UPDATE held_commands SET choices = replace(choices, ',"must_exist":true', '');

-- An unanswered upload now keeps its file's cells, which these don't have. Their rows are swept.
DELETE FROM table_offers;
UPDATE row_sets SET offer = NULL;
