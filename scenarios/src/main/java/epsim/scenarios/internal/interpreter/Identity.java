package epsim.scenarios.internal.interpreter;

/**
 * Who made an object, and what it is called.
 *
 * @param name without its thread; a second object of one name is {@code ep#2}
 * @param contended whether one thread may close it while another uses it
 */
record Identity(Actor maker, String name, boolean contended) {
    String fullName() {
        return maker.role.prefix() + name;
    }

    /** The name in one actor's column of the story. */
    String seenBy(Actor actor) {
        return actor.index == maker.index ? name : fullName();
    }

    /** That of an object that comes with this one, such as {@code ep.av}. */
    Identity part(String part) {
        return new Identity(maker, name + "." + part, false);
    }

    boolean isPart() {
        return name.indexOf('.') >= 0;
    }
}
