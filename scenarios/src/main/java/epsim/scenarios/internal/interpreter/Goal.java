package epsim.scenarios.internal.interpreter;

/** What {@code wait} and {@code until} wait for. */
sealed interface Goal {
    /** It only reads tracked state. */
    boolean isDone(Actor actor);

    /** What the waiting thread does once it has seen the goal done. */
    default void reached(Actor actor) {}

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
        public void reached(Actor actor) {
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

        @Override
        public void reached(Actor actor) {
            for (int copy = 0; copy < work.count(); copy++) {
                Work made = work.slot(actor, copy).peek(Work.class);
                if (made != null) {
                    made.settle();
                }
            }
        }
    }
}
