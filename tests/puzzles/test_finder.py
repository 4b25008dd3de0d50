from games.puzzles import collection, selection
from games.puzzles.__main__ import main
from tests.puzzles.test_collection import faults


def test_the_script_adds_sound_puzzles_and_leaves_those_that_are_there(tmp_path):
    file, kept = tmp_path / "puzzles.txt", collection.puzzles()[7]
    file.write_text(kept.to_line())
    # About one hand in fifteen has a puzzle, however the bots play.
    for first in range(10**6, 10**6 + 400, 10):
        main([str(first), "10", "--file", str(file)])
        if len(found := collection.read(file)) > 1:
            break
    assert found[0] == kept and found[1].number == 8 and faults(found[1]) == []
    main([str(first), "10", "--file", str(file)])
    again = collection.read(file)
    assert again[: len(found)] == found and len(set(map(selection.shape_of, again))) == len(again)
