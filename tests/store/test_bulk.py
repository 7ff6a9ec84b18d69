from contextlib import closing

from bot.store import bulk, schema


def instructions_to_erase(path, rows):
    with closing(schema.scratch(path, 2**30)) as db:
        subjects = ((1, "@1", "Fate", number) for number in range(rows))
        db.executemany("INSERT INTO subjects VALUES (?, ?, ?, ?)", subjects)
        counted = []
        db.set_progress_handler(lambda: counted.append(1), 100)
        list(bulk.delete_game(1, db))
        assert not db.execute("SELECT 1 FROM subjects").fetchall()
        return len(counted)


def test_erasing_takes_work_in_proportion_to_the_game(tmp_path):
    small, large = (instructions_to_erase(tmp_path / str(rows), rows) for rows in (1_000, 4_000))
    assert large < 5 * small
