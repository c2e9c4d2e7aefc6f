package epsim.core.internal.prove;

import epsim.core.Pointer;
import epsim.core.internal.state.Mix;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * Hashes what a model puts into a reference, a channel or an event, so that equal things hash alike in all runs. It
 * looks inside records, lambdas and lists. Any other object has an identity, for which the knowledge of whoever showed
 * it first stands.
 */
final class ContentHash {
    /** Empty for a class whose instances cannot be told by their fields. */
    private static final ClassValue<Optional<List<Field>>> FIELDS = new ClassValue<>() {
        @Override
        protected Optional<List<Field>> computeValue(Class<?> type) {
            List<Field> fields = Arrays.stream(type.getDeclaredFields())
                    .filter(field -> !Modifier.isStatic(field.getModifiers()))
                    .toList();
            boolean isValue = type.isRecord() || type.isHidden();
            return isValue && fields.stream().allMatch(Field::trySetAccessible)
                    ? Optional.of(fields)
                    : Optional.empty();
        }
    };

    /** It is only looked into, so the order of identity hashes never shows. */
    private final IdentityHashMap<Object, Long> known = new IdentityHashMap<>();

    private final StateHash state;

    ContentHash(StateHash state) {
        this.state = state;
    }

    long hash(@Nullable Object value) {
        if (value == null) {
            return 0;
        } else if (value instanceof Long || value instanceof Integer) {
            return Mix.of(1, ((Number) value).longValue());
        } else if (value instanceof Boolean flag) {
            return flag ? 1 : 2;
        } else if (value instanceof Enum<?> constant) {
            return Mix.of(typeOf(value), constant.name().hashCode());
        }
        Long hash = known.get(value);
        if (hash == null) {
            hash = firstHash(value);
            known.put(value, hash);
        }
        return hash;
    }

    private long firstHash(Object value) {
        if (value instanceof String text) {
            return text.chars().asLongStream().reduce(2, Mix::of);
        } else if (value instanceof Pointer pointer) {
            return Mix.of(typeOf(value), pointer.address());
        } else if (value instanceof Optional<?> optional) {
            return Mix.of(3, hash(optional.orElse(null)));
        } else if (value instanceof OptionalLong optional) {
            return optional.stream().reduce(4, Mix::of);
        } else if (value instanceof List<?> list) {
            return list.stream().mapToLong(this::hash).reduce(5, Mix::of);
        }
        Optional<List<Field>> fields = FIELDS.get(value.getClass());
        if (fields.isEmpty()) {
            state.learn(typeOf(value));
            return state.knowledge;
        }
        long hash = typeOf(value);
        for (Field field : fields.get()) {
            try {
                hash = Mix.of(hash, hash(field.get(value)));
            } catch (IllegalAccessException e) {
                throw new LinkageError("the field was made accessible", e);
            }
        }
        return hash;
    }

    private static long typeOf(Object value) {
        return value.getClass().getName().hashCode();
    }
}
