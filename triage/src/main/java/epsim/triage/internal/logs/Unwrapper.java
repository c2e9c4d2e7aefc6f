package epsim.triage.internal.logs;

import epsim.triage.internal.logs.PrintedFrame.Certainty;
import epsim.triage.internal.logs.PrintedFrame.Style;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Mends frames that a terminal or a prefix cut in two. A passage that ends in an unfinished frame is held back, and
 * the following ones are joined to it only if that finishes the frame: prose after a cut paste changes nothing.
 */
final class Unwrapper {
    /** A C++ frame can fill this many lines of a narrow terminal before its name ends. */
    private static final int MAX_PIECES = 8;

    /** A heading that was wrapped has its words within this many characters of the cut. */
    private static final int HEADING_REACH = 60;

    private record Piece(Passage passage, List<PrintedFrame> frames) {}

    private final Assembler assembler;
    private final List<Piece> held = new ArrayList<>();
    private String endOfLastProse = "";

    Unwrapper(Assembler assembler) {
        this.assembler = assembler;
    }

    void accept(Passage passage) {
        Piece piece = new Piece(passage, FrameSyntax.read(passage.text()));
        if (!held.isEmpty() && !mayContinue(piece)) {
            flush();
        }
        if (held.isEmpty() && !isUnfinished(piece.frames())) {
            emit(piece);
            return;
        }
        held.add(piece);
        if (held.size() > 1 && !emitJoined("")) {
            emitJoined(" ");
        }
    }

    /** Gives up on joining what is held. */
    void flush() {
        held.forEach(this::emit);
        held.clear();
    }

    private boolean mayContinue(Piece next) {
        Passage first = held.get(0).passage();
        return held.size() < MAX_PIECES
                && first.author().mayBe(next.passage().author())
                && !next.passage().text().isBlank()
                && next.frames().stream().noneMatch(frame -> startsAfresh(frame, next))
                && Heading.read(next.passage().text()).isEmpty();
    }

    private boolean startsAfresh(PrintedFrame frame, Piece piece) {
        if (frame.style() == Style.SYMBOLS && frame.number() == PrintedFrame.UNNUMBERED) {
            // The tail of a module's path reads as a frame of its own.
            return last(held.get(0).frames()).style() != Style.SYMBOLS;
        }
        // A doubtful start is worth more than a doubtful one before it, unless it is a stray number in mid-line.
        return frame.certainty() != Certainty.DOUBTFUL
                || piece.passage().text().contains(frame.number() + " 0x")
                || piece.passage().text().stripLeading().startsWith("#")
                || last(held.get(0).frames()).certainty() == Certainty.DOUBTFUL;
    }

    /** A wrap may have eaten the space at which it fell, so the caller tries the last joint with and without one. */
    private boolean emitJoined(String lastJoint) {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < held.size(); i++) {
            text.append(i == held.size() - 1 ? lastJoint : "")
                    .append(held.get(i).passage().text());
            if (i == 0 && text.toString().matches(".*0x\\p{XDigit}++ in")) {
                text.append(' ');
            }
        }
        List<PrintedFrame> frames = FrameSyntax.read(text.toString());
        if (frames.isEmpty() || isUnfinished(frames)) {
            return false;
        }
        emit(new Piece(held.get(0).passage(), frames));
        held.clear();
        return true;
    }

    private void emit(Piece piece) {
        Passage passage = piece.passage();
        List<PrintedFrame> frames = piece.frames().stream()
                .filter(frame -> frame.certainty() != Certainty.DOUBTFUL)
                .toList();
        String before = endOfLastProse;
        endOfLastProse = "";
        if (!frames.isEmpty()) {
            frames.forEach(frame -> assembler.frame(passage, frame));
            return;
        }
        String text = passage.text();
        Optional<Heading> heading =
                Heading.read(text).or(() -> before.isEmpty() ? Optional.empty() : wrappedHeading(before, text));
        if (heading.isPresent()) {
            assembler.heading(passage, heading.get());
            return;
        }
        endOfLastProse = text.substring(Math.max(0, text.length() - HEADING_REACH));
        for (String name : BareNames.read(text)) {
            assembler.frame(
                    passage,
                    new PrintedFrame(Style.BARE_NAMES, PrintedFrame.UNNUMBERED, List.of(name), Certainty.WHOLE));
        }
    }

    private static Optional<Heading> wrappedHeading(String before, String text) {
        String after = text.substring(0, Math.min(text.length(), HEADING_REACH));
        return Heading.read(before + after + "\n" + before + " " + after);
    }

    private static boolean isUnfinished(List<PrintedFrame> frames) {
        return !frames.isEmpty() && last(frames).certainty() != Certainty.WHOLE;
    }

    private static PrintedFrame last(List<PrintedFrame> frames) {
        return frames.get(frames.size() - 1);
    }
}
