package epsim.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine.TypeConversionException;

class ConvertersTest {
    @ParameterizedTest
    @CsvSource({"500ms, 500", "30, 30000", "30 S, 30000", "1.5m, 90000", "10min, 600000", "48h, 172800000"})
    void aTimeIsReadAsPeopleTypeIt(String text, long milliseconds) {
        assertThat(new Converters.Time().convert(text)).hasMillis(milliseconds);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "0", "0s", "-1s", "5us", "5000u", "1d", "1:30", "99999999999999h"})
    void anythingElseIsRefused(String text) {
        assertThatThrownBy(() -> new Converters.Time().convert(text)).isInstanceOf(TypeConversionException.class);
    }
}
