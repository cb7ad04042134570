"""Generated documents on known subjects."""

import random

import pandas as pd

SUBJECTS = {
    "space": "moon orbit rocket planet star comet crater telescope galaxy astronaut satellite gravity",
    "sport": "goal striker league coach match referee stadium penalty trophy defender keeper tournament",
    "money": "bank loan shares profit market investor tax inflation mortgage dividend budget currency",
}
SHARED = "people city report week plan group office road water house paper story market friend school"


def subject_docs(sizes=(40, 30, 20), seed=0, length=14):
    rng = random.Random(seed)
    rows = [
        (
            name,
            ", ".join(rng.choices(words.split(), k=length // 2) + rng.choices(SHARED.split(), k=length // 3)),
        )
        for (name, words), size in zip(SUBJECTS.items(), sizes, strict=True)
        for _ in range(size)
    ]
    rng.shuffle(rows)
    ids = pd.Index([f"d{i}" for i in range(len(rows))], name="doc")
    return pd.DataFrame(rows, ids, ["category", "text"])
