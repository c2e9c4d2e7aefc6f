package epsim.scenarios.internal.interpreter.contract;

/**
 * Who made an object, and what it is called.
 *
 * @param name without its thread; a second object of one name is {@code ep#2}
 * @param contended whether one thread may close it while another uses it
 */
public record Identity(Caller maker, String name, boolean contended) {
    public String fullName() {
        return maker.qualify(name);
    }

    /** The name that the scenario gives to all objects of its step: {@code sender.ep} for {@code sender[1].ep#2}. */
    public String asWritten() {
        return maker.isMain() ? before('#', name) : before('[', maker.name()) + "." + before('#', name);
    }

    private static String before(char mark, String text) {
        int end = text.indexOf(mark);
        return end < 0 ? text : text.substring(0, end);
    }

    /** The name in one thread's column of the story. */
    public String seenBy(Caller caller) {
        return caller.index() == maker.index() ? name : fullName();
    }

    /** That of an object that comes with this one, such as {@code ep.av}. */
    public Identity part(String part) {
        return new Identity(maker, name + "." + part, false);
    }

    public boolean isPart() {
        return name.indexOf('.') >= 0;
    }
}
