"""The `javarand` command."""

import itertools
import os
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from javarand._cli.progress import SearchStatus
from javarand._core.calls import STREAMS, parse_call, parse_literal
from javarand._core.errors import IllegalArgumentException, NoSuchMethodError
from javarand._core.generator import Random
from javarand._core.lcg import PERIOD
from javarand._core.releases import DEFAULT_RELEASE, as_release, closest_release
from javarand._jvm.jdk import JdkNotFoundError, find_jdk
from javarand._jvm.tools import JvmError

if TYPE_CHECKING:
    from javarand._jvm.crosscheck import Row

DIFFERENCE, BAD_INPUT, ENVIRONMENT_FAILED, INTERRUPTED = 1, 2, 3, 130

app = typer.Typer(
    help="java.util.Random, bit for bit.",
    rich_markup_mode=None,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
# Lets -42 through as an argument. A real unknown option gets through too, and `_no_options` refuses it.
_NEGATIVE_NUMBERS = {"ignore_unknown_options": True, "allow_extra_args": True}


def _no_options(context: typer.Context, *arguments: str) -> None:
    for argument in (*arguments, *context.args):
        if argument.startswith("--"):
            context.fail(f"No such option: {argument}")
    if context.args:
        context.fail(f"Got an unexpected extra argument: {context.args[0]}")


def _whole_number(text: str, name: str) -> int:
    value = parse_literal(text)
    if type(value) is not int:
        raise ValueError(f"{name} must be a whole number, not {text}")
    return value


def _print_lines(lines: Iterable[str], closed_status: int = 0) -> None:
    try:
        sys.stdout.writelines(f"{line}\n" for line in lines)
        sys.stdout.flush()
    except BrokenPipeError:
        # The reader, such as `head`, has all that it wanted.
        _drop_output()
        raise typer.Exit(closed_status) from None


@app.command(context_settings=_NEGATIVE_NUMBERS, short_help="Print what a seeded Random returns.")
def draw(
    context: typer.Context,
    seed: Annotated[str, typer.Argument(metavar="SEED", help="A Java long.")],
    call: Annotated[str, typer.Argument(metavar="CALL", help="As in Java, in quotes: 'nextInt(6)'.")],
    count: Annotated[
        int | None, typer.Option(min=0, metavar="N", help="Values to print. Default: 1, or all of a sized stream.")
    ] = None,
    java: Annotated[int, typer.Option(metavar="V", help="The JDK to match: 8, 11, 17, 21 or 25.")] = DEFAULT_RELEASE,
    skip: Annotated[int, typer.Option(metavar="N", help="Steps to move first, backwards if negative.")] = 0,
) -> None:
    """Print what a seeded Random returns, a value a line, as Java prints it.

    CALL is nextInt, nextLong, nextFloat, nextDouble, nextBoolean, nextGaussian, nextExponential, ints, longs, doubles
    or equiDoubles with Java's arguments; or nextBytes(LENGTH), shuffle(LENGTH) or nextBigInteger(BITS).

    \b
    javarand draw 9142 'nextInt(6)' --count 5
    """
    _no_options(context, seed, call)
    generator = Random(_whole_number(seed, "the seed"), java)
    generator.skip(skip)
    parsed = parse_call(call)
    if count is None:
        count = sys.maxsize if parsed.method in STREAMS and len(parsed.arguments) % 2 else 1
    try:
        values = itertools.islice(parsed.values(generator), min(count, sys.maxsize))
        _print_lines(parsed.printed(value, java) for value in values)
    except TypeError as error:  # an argument of the wrong type, such as nextInt(1.5)
        raise ValueError(str(error)) from error


@app.command(context_settings=_NEGATIVE_NUMBERS, short_help="Find the seeds that start with given values.")
def find(
    context: typer.Context,
    values: Annotated[list[str], typer.Argument(metavar="VALUE...", help="Each from 0 to B - 1.")],
    bound: Annotated[int, typer.Option(metavar="B", help="The argument of nextInt.")],
    count: Annotated[int, typer.Option(min=1, metavar="N", help="Seeds to print.")] = 1,
    start: Annotated[int, typer.Option(metavar="SEED", help="The first seed to try.")] = 0,
    stop: Annotated[
        int, typer.Option(metavar="SEED", help="The seed to stop before. Default: 2^48.", show_default=False)
    ] = PERIOD,
) -> None:
    """Print the smallest seeds whose first nextInt(B) draws are these.

    Exits with 1 if there is none. A die that shows 1 to 6 is a value from 0 to 5:

    \b
    javarand find --bound 6 3 4 5 1 1 --count 3
    """
    from javarand._inverse.search import find_seeds

    _no_options(context, *values)
    status = SearchStatus(start)
    wanted = [_whole_number(value, "each value") for value in values]
    seeds = find_seeds(bound, wanted, start=start, stop=stop, progress=status.update)
    found = 0
    try:
        for seed in itertools.islice(seeds, min(count, PERIOD)):
            status.clear()
            _print_lines([str(seed)])
            status.next_seed, found = seed + 1, found + 1
    except KeyboardInterrupt:
        status.clear()
        print(f"Stopped. To go on from here, add --start {status.next_seed}", file=sys.stderr)
        raise typer.Exit(INTERRUPTED) from None
    status.clear()
    if found < count:
        where = "" if (start, stop) == (0, PERIOD) else f" from {start} up to {stop}"
        print(f"No {'other ' if found else ''}seed{where} starts with these values.", file=sys.stderr)
    if not found:
        raise typer.Exit(DIFFERENCE)


@app.command(context_settings=_NEGATIVE_NUMBERS, short_help="Work out the seed from one or two values.")
def recover(
    context: typer.Context,
    method: Annotated[str, typer.Argument(metavar="METHOD", help="nextInt, nextLong or nextDouble.")],
    values: Annotated[list[str], typer.Argument(metavar="VALUE...", help="Two for nextInt, else one.")],
) -> None:
    """Print the seed from two nextInt(), one nextLong() or one nextDouble().

    \b
    javarand recover nextInt -1170105035 234785527
    """
    from javarand._inverse.recover import recover_from_double, recover_from_ints, recover_from_long

    _no_options(context, method, *values)
    match method.removesuffix("()"), values:
        case "nextInt", [first, second]:
            generator = recover_from_ints(_whole_number(first, "each value"), _whole_number(second, "each value"))
        case "nextLong", [value]:
            generator = recover_from_long(_whole_number(value, "the value"))
        case "nextDouble", [value] if not isinstance(number := parse_literal(value), bool):
            generator = recover_from_double(number)
        case _:
            raise ValueError("Give nextInt and two numbers, or nextLong or nextDouble and one.")
    generator.skip(-2)
    _print_lines([str(generator.equivalent_seed)])


@app.command()
def crosscheck(
    java_home: Annotated[
        Path | None, typer.Option(metavar="DIR", help="The JDK. Default: JAVA_HOME, else the one on PATH.")
    ] = None,
    java: Annotated[
        int | None, typer.Option(metavar="V", help="The release that the port follows. Default: the JDK's own.")
    ] = None,
    rounds: Annotated[int, typer.Option(min=0, metavar="N", help="Random scripts for each method.")] = 50,
    seed: Annotated[int, typer.Option(metavar="N", help="Chooses the random scripts.")] = 0,
    subprocess: Annotated[
        bool, typer.Option("--subprocess", help="Run the JVM as a child process, without JPype, as on JDK 8.")
    ] = False,
) -> None:
    """Compare this port with a real JVM, a row a method. Exits with 1 on any difference."""
    from javarand._jvm.crosscheck import compare
    from javarand._jvm.oracle import FIRST_JPYPE_RELEASE, ask_child_process, ask_jpype
    from javarand._jvm.plan import make_plan
    from javarand._jvm.ziggurat_tables import load_tables

    try:
        jdk = find_jdk(java_home)
    except JdkNotFoundError as error:
        if java_home is None:
            raise
        raise ValueError(str(error)) from error
    release = closest_release(jdk.release) if java is None else as_release(java)
    plan = make_plan(rounds, seed)
    scripts = [script for scripts in plan.values() for script in scripts]
    ask = ask_child_process if subprocess or jdk.release < FIRST_JPYPE_RELEASE else ask_jpype
    answers = dict(zip(scripts, ask(jdk, scripts), strict=True))
    if release >= 17 and jdk.release >= 17:
        load_tables(jdk)
    rows = list(compare(plan, answers, release))
    differing = sum(len(row.differences) for row in rows)
    report = [f"Random(java={release}) against JDK {jdk.version} in {jdk.home}", "", f"{'Method':30}Scripts  Result"]
    report += [line for row in rows for line in _row_lines(row)]
    report += ["", f"{f'{differing} differences' if differing else 'No difference'} in {len(scripts)} scripts."]
    _print_lines(report, closed_status=DIFFERENCE if differing else 0)
    if differing:
        raise typer.Exit(DIFFERENCE)


def _row_lines(row: "Row") -> list[str]:
    start = f"{row.method:30}{row.scripts:7}  "
    if not row.differences:
        return [start + ("not in this release" if row.absent else "same")]
    first = row.differences[0]
    return [
        f"{start}DIFFERENT in {len(row.differences)}",
        f"    script  {first.script}",
        f"    at      {first.step}",
        f"    Java    {first.in_java}",
        f"    port    {first.in_port}",
    ]


def main() -> None:
    try:
        app(sys.argv[1:] or ["--help"], prog_name="javarand")
    except IllegalArgumentException as error:
        _fail(f"IllegalArgumentException: {error}", BAD_INPUT)
    except (ValueError, NoSuchMethodError) as error:
        _fail(str(error), BAD_INPUT)
    except (JdkNotFoundError, JvmError) as error:
        _fail(str(error), ENVIRONMENT_FAILED)
    except OSError as error:
        _drop_output()
        _fail(str(error), ENVIRONMENT_FAILED)
    except MemoryError:
        _fail("There is not enough memory for that.", ENVIRONMENT_FAILED)


def _fail(message: str, status: int) -> None:
    print(f"Error: {message}", file=sys.stderr)
    sys.exit(status)


def _drop_output() -> None:
    """Keeps Python from trying again, as it exits, to write what could not be written."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
