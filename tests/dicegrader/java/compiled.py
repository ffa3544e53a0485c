"""Small programs, compiled by the real compiler and never run."""

from dicegrader.jvm import equipping
from dicegrader.jvm.builds import Build, find_builds
from dicegrader.jvm.equipping import equipped_programs, with_support
from dicegrader.jvm.program import find_programs
from dicegrader.model.runs import Case, Setup
from dicegrader.model.submissions import SourceFile


def program(body, members="", others=""):
    """`n` is a number that the compiler cannot know."""
    return f"""import java.util.*; import java.util.function.*; import java.util.stream.*;
public class Main {{
    static void show(Object it) {{ System.out.println(it); }}
    public static void main(String[] args) throws Exception {{
        int n = System.in.read();
        {body}
    }}
    {members}
}}
{others}"""


def facts_of_each(workbench, texts):
    """One run of the compiler for all, each in a package of its own, takes a fraction of the time."""
    sources = {name: SourceFile("Main.java", f"package p{at}; {texts[name]}") for at, name in enumerate(texts)}
    compilation = workbench.compiler.compile(list(sources.values()))
    assert not compilation.errors
    builds = {
        name: Build(tuple(each for each in compilation.classes if each.source == sources[name])) for name in texts
    }
    return {
        name: equipping.facts_of(*find_programs(workbench.host, build, None), None) for name, build in builds.items()
    }


def facts_of(workbench, text, support="", calls=(), entry="Main", leftover=""):
    setup = Setup(
        (SourceFile("Given.java", support),) if support else (), main_class=entry if entry == "Given" else None
    )
    own = [SourceFile("Main.java", text), SourceFile("Old.java", leftover)]
    found = find_builds(workbench.compiler, with_support(own, setup))
    assert not found.compiler_output
    cases = [Case(call, "", 0, call=call) for call in calls] or [Case("", "", 0)]
    programs = equipped_programs(workbench.host, workbench.compiler, found.builds[0], setup, cases)
    return equipping.facts_of(next(each for each in programs if each.entry in (entry, "")), setup)
