"""Hypothesis drives the port and a real JVM's Random side by side: `python -m tests.javarand.jvm.live_jvm JDK_HOME`.

It is a program because a process can hold one JVM only, and for good. test_live_jvm.py runs it for each JDK.
"""

import copy
import itertools
import pickle
import sys

import jpype
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test
from jpype import JBoolean, JClass, JDouble, JFloat, JInt, JLong

from javarand import IllegalArgumentException, NoSuchMethodError, Random, find_jdk, first_draws
from javarand._core.releases import closest_release
from javarand._jvm.oracle import start_jvm
from javarand._jvm.tools import QUICK_START

SEEDED = settings(derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck))


def integers(bits):
    top = 2 ** (bits - 1)
    near_powers = st.builds(lambda power, off: 2**power + off, st.integers(0, bits - 2), st.integers(-1, 1))
    return st.integers(-3, 20) | near_powers | st.integers(-top, top - 1) | st.sampled_from([-top, top - 1])


def arguments_of(values, lengths=(0, 1, 2)):
    """Mostly in order, so that most calls get past Java's checks."""
    lists = st.sampled_from(lengths).flatmap(lambda length: st.lists(values, min_size=length, max_size=length))
    return lists.map(sorted) | lists.map(sorted) | lists


SEEDS = integers(64) | st.sampled_from([310374318, 155239116123415, 35340451, 65100, 78465509568, 2113596])
VALUES = {JInt: integers(32), JLong: integers(64), JFloat: st.floats(width=32), JDouble: st.floats()}
TYPES = {"nextInt": JInt, "nextLong": JLong, "nextFloat": JFloat, "nextDouble": JDouble}
STREAM_TYPES = {"ints": JInt, "longs": JLong, "doubles": JDouble}


def calls(types, lengths):
    return st.one_of(st.tuples(st.just(name), arguments_of(VALUES[kind], lengths)) for name, kind in types.items())


CALLS = calls(TYPES, (0, 1, 2)) | st.just(("nextBoolean", []))


def plain(value):
    return value if isinstance(value, bool) else float(value) if isinstance(value, float) else int(value)


def take(stream, count):
    elements = stream.iterator()
    return [plain(elements.next()) for _ in range(count) if elements.hasNext()]


def serialized(java_random):
    stream = JClass("java.io.ByteArrayOutputStream")()
    with JClass("java.io.ObjectOutputStream")(stream) as writer:
        writer.writeObject(java_random)
    return bytes(stream.toByteArray())


def agree(in_port, in_java):
    """Both give the same values, or the same refusal, or lack the method. As text, so that NaN equals NaN."""
    try:
        ours = repr(in_port())
    except IllegalArgumentException as refusal:
        ours = str(refusal)
    except NoSuchMethodError:
        ours = "absent"
    try:
        theirs = repr(in_java())
    except JClass("java.lang.IllegalArgumentException") as refusal:
        theirs = str(refusal.getMessage())
    except (AttributeError, TypeError):  # JPype finds no such method, or no such overload
        theirs = "absent"
    assert ours == theirs, f"the port gave {ours}, Java {theirs}"


def java_results(java_random, method, arguments, count):
    typed = [TYPES[method](argument) for argument in arguments]
    return [plain(getattr(java_random, method)(*typed)) for _ in range(count)]


class MixedCalls(RuleBasedStateMachine):
    def __init__(self, release):
        super().__init__()
        self.release = release

    @initialize(seed=SEEDS)
    def create(self, seed):
        self.port, self.java = Random(seed, self.release), JClass("java.util.Random")(JLong(seed))

    @invariant()
    def states_are_equal(self):
        assert self.port.to_java_bytes() == serialized(self.java)

    @rule(seed=SEEDS)
    def set_seed(self, seed):
        self.port.setSeed(seed)
        self.java.setSeed(JLong(seed))

    @rule(call=CALLS, count=st.integers(1, 4))
    def draw(self, call, count):
        method, arguments = call
        agree(
            lambda: [getattr(self.port, method)(*arguments) for _ in range(count)],
            lambda: java_results(self.java, method, arguments, count),
        )

    @rule(call=CALLS, size=st.integers(1, 40))
    def draw_in_bulk(self, call, size):
        method, arguments = call
        agree(
            lambda: getattr(self.port, method)(*arguments, size=size).tolist(),
            lambda: java_results(self.java, method, arguments, size),
        )

    @rule(arguments=st.just(()) | st.tuples(st.floats(), st.floats()))
    def gaussian(self, arguments):
        agree(lambda: self.port.nextGaussian(*arguments), lambda: plain(self.java.nextGaussian(*arguments)))

    @rule()
    def exponential(self):
        agree(self.port.nextExponential, lambda: plain(self.java.nextExponential()))

    @rule(call=calls(STREAM_TYPES, (0, 2)), size=st.lists(st.integers(-1, 4), max_size=1))
    def stream(self, call, size):
        method, ends = call
        typed = [*map(JLong, size), *map(STREAM_TYPES[method], ends)]
        agree(
            lambda: list(itertools.islice(getattr(self.port, method)(*size, *ends), 3)),
            lambda: take(getattr(self.java, method)(*typed), 3),
        )

    @rule(ends=arguments_of(st.floats(), (2,)), included=st.tuples(st.booleans(), st.booleans()))
    def equi_doubles(self, ends, included):
        agree(
            lambda: list(itertools.islice(self.port.equiDoubles(*ends, *included), 3)),
            lambda: take(self.java.equiDoubles(*ends, *map(JBoolean, included)), 3),
        )

    @rule(length=st.integers(0, 20))
    def fill_bytes(self, length):
        ours, theirs = bytearray(length), jpype.JByte[length]
        self.port.nextBytes(ours)
        self.java.nextBytes(theirs)
        assert list(ours) == [byte % 256 for byte in theirs]

    @rule(bits=st.integers(-1, 200))
    def big_integer(self, bits):
        agree(
            lambda: self.port.nextBigInteger(bits),
            lambda: int(str(JClass("java.math.BigInteger")(JInt(bits), self.java))),
        )

    @rule(length=st.integers(0, 20), kind=st.sampled_from(["ArrayList", "LinkedList"]))
    def shuffle(self, length, kind):
        ours, theirs = list(range(length)), JClass(f"java.util.{kind}")(list(map(JInt, range(length))))
        self.port.shuffle(ours)
        JClass("java.util.Collections").shuffle(theirs, self.java)
        assert ours == list(theirs)

    @rule(steps=st.integers(0, 50), detour=st.integers(-(2**70), 2**70))
    def skip(self, steps, detour):
        self.port.skip(detour)
        self.port.skip(steps - detour)
        java_results(self.java, "nextInt", [], steps)

    @rule(clone=st.sampled_from([Random.copy, copy.copy, copy.deepcopy, lambda port: pickle.loads(pickle.dumps(port))]))
    def carry_on_with_a_copy(self, clone):
        self.port = clone(self.port)

    @rule()
    def swap_serialized_forms(self):
        reader = JClass("java.io.ObjectInputStream")(JClass("java.io.ByteArrayInputStream")(self.port.to_java_bytes()))
        self.port, self.java = Random.from_java_bytes(serialized(self.java), self.release), reader.readObject()


@settings(SEEDED, max_examples=60)
@given(seed=SEEDS, bound=integers(32))
@example(seed=310374318, bound=6)
@example(seed=42, bound=2**30 + 1)
@example(seed=42, bound=2**30)
def check_bounded_ints(release, seed, bound):
    port, java = Random(seed, release), JClass("java.util.Random")(JLong(seed))
    agree(lambda: [port.nextInt(bound) for _ in range(20)], lambda: java_results(java, "nextInt", [bound], 20))
    assert port.nextInt() == java.nextInt()


@settings(SEEDED, max_examples=40)
@given(seeds=st.lists(SEEDS, min_size=1, max_size=5), call=CALLS)
def check_first_draws(release, seeds, call):
    method, arguments = call
    agree(
        lambda: first_draws(seeds, method, *arguments, count=3, java=release).tolist(),
        lambda: [java_results(JClass("java.util.Random")(JLong(seed)), method, arguments, 3) for seed in seeds],
    )


def main(home, examples="25"):
    jdk = find_jdk(home)
    release = closest_release(jdk.release)
    start_jvm(jdk, QUICK_START)
    check_bounded_ints(release)
    check_first_draws(release)
    run_state_machine_as_test(
        lambda: MixedCalls(release), settings=settings(SEEDED, max_examples=int(examples), stateful_step_count=25)
    )
    print(f"agrees with Java {JClass('java.lang.System').getProperty('java.specification.version')}")


if __name__ == "__main__":
    main(*sys.argv[1:])
