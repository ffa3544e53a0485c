"""Running a program as a lab of format 2 runs it, without a reference or a judge."""

from dicegrader.jvm.builds import find_builds
from dicegrader.jvm.equipping import equipped_programs
from dicegrader.model.runs import Case, Limits, Setup
from dicegrader.model.submissions import SourceFile

IMPORTS = "".join(
    f"import java.{name}.*; " for name in ("io", "nio.file", "security", "util", "util.concurrent", "util.function")
)
LIMITS = Limits(folder_kb=64, cpu_seconds=2, hits_to_give_up=12)


def switch(branches, members=""):
    """A program whose first argument picks one of the branches."""
    body = "\n".join(f'if (args[0].equals("{name}")) {{ {code} }}' for name, code in branches.items())
    return f"{IMPORTS} class Main {{ {members}\npublic static void main(String[] args) throws Throwable {{ {body} }} }}"


def case_of(branch, **fields):
    return Case(branch, "cases", 0, arguments=(branch,), **fields)


def runner_for(workbench, source, cases, data=()):
    found = find_builds(workbench.compiler, [SourceFile("Main.java", source)])
    assert not found.compiler_output
    (program,) = equipped_programs(workbench.host, workbench.compiler, found.builds[0], Setup(data=data), cases)
    return workbench.runner(program, LIMITS)
