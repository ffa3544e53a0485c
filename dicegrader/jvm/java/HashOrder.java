package dicegrader.runtime;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.stream.Collector;
import java.util.stream.Collectors;

/**
 * Stand-ins for HashMap and HashSet that go through their keys in another order: as they were put in, or sorted.
 * A reference solution is run with them to see what its output leaves open.
 */
@SuppressWarnings({"serial", "unchecked", "rawtypes"})
public final class HashOrder {
    private HashOrder() {}

    /** The keys in order, or null if they are to stay as they are. */
    private static <K> List<K> sorted(Iterator<K> keys) {
        if (!Pins.sortsKeys()) {
            return null;
        }
        List<K> before = new ArrayList<>();
        keys.forEachRemaining(before::add);
        List<K> after = new ArrayList<>(before);
        try {
            after.sort(null);
        } catch (ClassCastException | NullPointerException haveNoOrder) {
            return null;
        }
        return after.equals(before) ? null : after;
    }

    public static Collector toSet() {
        return Collectors.toCollection(OfSet::new);
    }

    public static Collector groupingBy(Function key) {
        return groupingBy(key, Collectors.toList());
    }

    public static Collector groupingBy(Function key, Collector values) {
        return Collectors.groupingBy(key, OfMap::new, values);
    }

    public static Collector toMap(Function key, Function value) {
        return toMap(key, value, (one, other) -> {
            throw new IllegalStateException("Duplicate key");
        });
    }

    public static Collector toMap(Function key, Function value, BinaryOperator merge) {
        return Collectors.toMap(key, value, merge, OfMap::new);
    }

    public static class OfMap<K, V> extends LinkedHashMap<K, V> {
        public OfMap() {}

        public OfMap(int capacity) {}

        public OfMap(int capacity, float load) {}

        public OfMap(Map<? extends K, ? extends V> entries) {
            super(entries);
        }

        private void arrange() {
            List<K> keys = sorted(super.keySet().iterator());
            for (K key : keys == null ? List.<K>of() : keys) {
                put(key, remove(key));
            }
        }

        @Override
        public Set<K> keySet() {
            arrange();
            return super.keySet();
        }

        @Override
        public Collection<V> values() {
            arrange();
            return super.values();
        }

        @Override
        public Set<Map.Entry<K, V>> entrySet() {
            arrange();
            return super.entrySet();
        }

        @Override
        public void forEach(BiConsumer<? super K, ? super V> action) {
            arrange();
            super.forEach(action);
        }
    }

    public static class OfSet<K> extends LinkedHashSet<K> {
        public OfSet() {}

        public OfSet(int capacity) {}

        public OfSet(int capacity, float load) {}

        public OfSet(Collection<? extends K> keys) {
            super(keys);
        }

        private void arrange() {
            List<K> keys = sorted(super.iterator());
            if (keys != null) {
                clear();
                addAll(keys);
            }
        }

        @Override
        public Iterator<K> iterator() {
            arrange();
            return super.iterator();
        }

        @Override
        public Object[] toArray() {
            arrange();
            return super.toArray();
        }

        @Override
        public <T> T[] toArray(T[] array) {
            arrange();
            return super.toArray(array);
        }
    }
}
