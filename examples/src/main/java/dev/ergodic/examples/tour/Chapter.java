package dev.ergodic.examples.tour;

import dev.ergodic.examples.gallery.Gallery;
import java.util.SplittableRandom;
import java.util.function.Function;

/**
 * One experiment of the tour, and what the page says about it.
 *
 * @param id what {@code --chapter} takes: a number, or a word for an interlude
 * @param sampler the class of the sampler that best shows the chapter's point
 * @param target the method of {@code Targets} that gives the target in the plane to watch it on
 * @param experiment runs the experiment, with a source of seeds
 */
record Chapter(
        String id,
        String title,
        String problem,
        String sampler,
        String target,
        Function<SplittableRandom, Findings> experiment) {
    Findings run(long seed) {
        // A stream for each chapter, so that it finds the same alone as in the whole tour.
        return experiment.apply(new SplittableRandom(new SplittableRandom(seed).nextLong() + id.hashCode()));
    }

    String galleryAddress() {
        return Gallery.address(sampler, target);
    }

    String heading() {
        return (Character.isDigit(id.charAt(0)) ? id + ". " : "Interlude: ") + title;
    }
}
