"""The characters that the demo starts with, and that docs/walkthrough.md plays."""

from typing import Any

# Who types /character set, and its options.
CAST: list[tuple[str, dict[str, Any]]] = [
    (
        "Rogue",
        {
            "name": "Fox",
            "skills": "Fight +4, Athletics +3, Burglary +3, Notice +2, Physique +1",
            "aspects": "Quick blade; In debt to the ferryman",
        },
    ),
    (
        "Scholar",
        {
            "name": "Owl",
            "skills": "Lore +4, Will +3, Athletics +2, Shoot +2",
            "aspects": "Always wary; Too curious",
            "stunts": "Dead eye +2: shooting from cover",
        },
    ),
    (
        "GM",
        {
            "name": "Warden",
            "skills": "Fight +3, Provoke +2, Athletics +1",
            "aspects": "Sworn to the door",
        },
    ),
    ("GM", {"name": "Thugs", "skills": "Fight +1", "mook": "Average", "mob": 4}),
]
V20_CAST: list[tuple[str, dict[str, Any]]] = [
    (
        "Rogue",
        {
            "name": "Mara",
            "skills": "Strength 3, Dexterity 4, Stamina 2, Perception 2, Wits 3, Alertness 2, "
            "Brawl (claws) 3, Stealth 3, Fortitude 1, Willpower 6, Blood 9/12",
            "notes": "Clan: Gangrel",
        },
    ),
    (
        "Scholar",
        {
            "name": "Edmund",
            "skills": "Strength 2, Dexterity 2, Stamina 2, Perception 4, Intelligence 4, Wits 2, "
            "Investigation 3, Occult 4, Willpower 7, Blood 6/13",
            "notes": "Clan: Tremere",
        },
    ),
    ("GM", {"name": "Hunter", "skills": "Strength 3, Dexterity 3, Stamina 3, Wits 2, Melee 3"}),
]
