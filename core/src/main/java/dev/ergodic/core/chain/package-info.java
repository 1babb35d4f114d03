/** What a Markov kernel is written against, and the machinery that turns one into tuned, parallel chains. */
@NullMarked
package dev.ergodic.core.chain;

import org.jspecify.annotations.NullMarked;
