package epsim.scenarios.internal.interpreter;

/** What {@code wait} and {@code until} wait for. */
sealed interface Goal {
    /** It only reads tracked state. */
    boolean isDone(Actor actor);

    /**
     * Orders the actor after whoever brought the goal about. Seeing a thread's end does that by itself, and freeing the
     * memory of a completed operation has a hand-over of its own.
     */
    default void acquire(Actor actor) {}

    /** Every copy of a thread has ended. */
    record Ended(Plan.Actors copies) implements Goal {
        @Override
        public boolean isDone(Actor actor) {
            for (int copy = 0; copy < copies.count(); copy++) {
                if (!actor.run.actors[copies.first() + copy].hasEnded()) {
                    return false;
                }
            }
            return true;
        }
    }

    /** A signal was raised. */
    record Raised(Reference signal) implements Goal {
        @Override
        public boolean isDone(Actor actor) {
            return signal.slot(actor, 0).isSet();
        }

        @Override
        public void acquire(Actor actor) {
            signal.slot(actor, 0).acquire();
        }
    }

    /** A named operation, or an endpoint, has nothing outstanding. */
    record Completed(Reference work) implements Goal {
        @Override
        public boolean isDone(Actor actor) {
            for (int copy = 0; copy < work.count(); copy++) {
                Slot slot = work.slot(actor, copy);
                Work made = slot.peek(Work.class);
                if (made == null ? slot.isPending(actor) : !made.isDone()) {
                    return false;
                }
            }
            return true;
        }
    }
}
