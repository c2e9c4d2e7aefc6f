package epsim.reports.internal.result;

import java.util.List;
import java.util.Optional;

/**
 * The failures of a model, held against those of the real library.
 *
 * @param library which library it was, as a phrase
 * @param verdict a keyword: "confirmed"
 * @param remarks the verdict in a sentence, and what could not be checked
 */
public record Comparison(
        Subject subject, String library, String verdict, List<String> remarks, List<Failure> failures) {
    public Comparison {
        remarks = List.copyOf(remarks);
        failures = List.copyOf(failures);
    }

    /**
     * A failure of the model, of the library or of both.
     *
     * @param realMessage the words of whatever saw it in the library
     * @param freedIn both sides are empty unless it is about freed memory
     */
    public record Failure(
            String headline,
            String verdict,
            Optional<CountedFinding> inModel,
            Optional<String> realMessage,
            StackPair stacks,
            StackPair freedIn) {}
}
