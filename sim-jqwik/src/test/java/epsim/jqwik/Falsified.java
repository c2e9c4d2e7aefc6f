package epsim.jqwik;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.lifecycle.FalsifiedSample;
import net.jqwik.api.lifecycle.PerProperty;
import net.jqwik.api.lifecycle.PropertyExecutionResult;

/** For a property that must fail: it passes if what jqwik shrank the failure to meets {@link #check}. */
abstract class Falsified<T> implements PerProperty.Lifecycle {
    private final Class<T> type;

    Falsified(Class<T> type) {
        this.type = type;
    }

    abstract void check(T shrunk, String message);

    @Override
    public void onSuccess() {
        throw new AssertionError("the property was never falsified");
    }

    @Override
    public PropertyExecutionResult onFailure(PropertyExecutionResult result) {
        FalsifiedSample sample = result.shrunkSample()
                .<FalsifiedSample>map(shrunk -> shrunk)
                .orElseThrow(() -> new AssertionError(
                        "nothing was shrunk", result.throwable().orElse(null)));
        Throwable error = sample.falsifyingError().orElseThrow();
        assertThat(error).isInstanceOf(AssertionError.class);
        // jqwik prints both errors, and one report is enough.
        Throwable first =
                result.originalSample().orElseThrow().falsifyingError().orElseThrow();
        if (String.valueOf(error.getMessage()).contains("Replay: ")) {
            assertThat(first.getMessage()).hasLineCount(1);
        }
        check(type.cast(sample.parameters().get(0)), String.valueOf(error.getMessage()));
        return result.mapToSuccessful();
    }
}
