package dev.ergodic.examples.tour;

import dev.ergodic.io.chart.Picture;
import java.util.List;

/** What an experiment measured: a picture, what to see in it, and the numbers behind it. */
record Findings(Picture picture, String caption, List<Table> tables) {
    Findings(Picture picture, String caption, Table... tables) {
        this(picture, caption, List.of(tables));
    }
}
