package epsim.core.internal.prove;

import java.util.List;

/**
 * A piece of work: follow the path to a node, let an actor step there, and go on to the end of the run.
 *
 * @param values the first options for the actor to take; later ones are 0
 * @param earlierSiblings the steps that were tried at the node before this actor
 */
record Branch(SearchNode node, long actor, List<Integer> values, List<SearchStep> earlierSiblings) {}
