"""Record what a real JDK answers to crosscheck's scripts: `python reference/random/record.py JDK_HOME...`

Writes jdk<release>.tsv beside this file. The answers come from javarand/java/Oracle.java alone.
"""

import sys
from pathlib import Path

from javarand import find_jdk
from javarand._jvm.oracle import ask_child_process
from javarand._jvm.plan import make_plan

RANDOM_SCRIPTS_PER_METHOD = 6


def recording(jdk):
    plan = make_plan(RANDOM_SCRIPTS_PER_METHOD)
    rows = [(method, script) for method, scripts in plan.items() for script in scripts]
    answers = ask_child_process(jdk, [script for _, script in rows])
    lines = [f"# Recorded from JDK {jdk.version} by record.py. Columns: method, script, answer."]
    lines += [f"{method}\t{script}\t{answer}" for (method, script), answer in zip(rows, answers, strict=True)]
    return "".join(f"{line}\n" for line in lines)


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    for jdk in map(find_jdk, sys.argv[1:]):
        target = Path(__file__).with_name(f"jdk{jdk.release}.tsv")
        target.write_bytes(recording(jdk).encode("ascii"))
        print(f"{target.name}: JDK {jdk.version}")
