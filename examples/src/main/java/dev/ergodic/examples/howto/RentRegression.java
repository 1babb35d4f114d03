package dev.ergodic.examples.howto;

import static dev.ergodic.model.Distributions.*;

import dev.ergodic.core.Chains;
import dev.ergodic.core.Predictions;
import dev.ergodic.core.Sampling;
import dev.ergodic.io.CheckPlots;
import dev.ergodic.io.DataFile;
import dev.ergodic.io.Factor;
import dev.ergodic.model.Model;
import dev.ergodic.model.Real;
import dev.ergodic.model.Vec;
import dev.ergodic.samplers.hamiltonian.Nuts;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Rents by floor area and district, from a CSV file, with predictions for new flats. {@code examples/data/rents.csv} is
 * simulated: 900 at 60 m², an elasticity of 0.8, a spread of 0.2 between districts and of 0.15 within them.
 */
public final class RentRegression {
    private RentRegression() {}

    /** Takes a file with the columns district, area and rent, and the path of a picture to write. */
    public static void main(String[] arguments) throws IOException {
        if (arguments.length != 2) {
            throw new IllegalArgumentException(
                    "give a CSV file, such as examples/data/rents.csv, and a PNG file to write");
        }
        Predictions offers = run(Path.of(arguments[0]), Path.of(arguments[1]));
        System.out.println(offers.get("rent[0]"));
        System.out.println(offers.get("rent[1]"));
        System.out.println(offers.get("rentElsewhere"));
    }

    static Model rents(int districts, int[] district, double[] area, double @Nullable [] rent) {
        return Model.of(m -> {
            Real typical = m.param("typical", normal(7, 1));
            Real spread = m.param("spread", halfNormal(0.5));
            Vec level = m.params("level", districts, normal(typical, spread));
            Real elasticity = m.param("elasticity", normal(1, 0.5));
            Real noise = m.param("noise", halfNormal(0.5));
            Vec bySize = Vec.of(area).div(60).log().times(elasticity);
            m.observe("rent", logNormal(level.at(district).plus(bySize), noise), rent);

            Real newLevel = m.predict("newLevel", normal(typical, spread));
            m.predict("rentElsewhere", logNormal(newLevel, noise));
        });
    }

    static Predictions run(Path file, Path picture) throws IOException {
        DataFile data = DataFile.csv(file);
        Factor district = data.factor("district");
        Model model = rents(district.levelCount(), district.indices(), data.doubles("area"), data.doubles("rent"));
        Chains fit = Sampling.of(model).using(Nuts.defaults()).seed(1).run();
        System.out.println(fit.summary());
        CheckPlots.intervals(model.predict(fit), "rent", "area", data.doubles("area"))
                .save(picture);

        // Flats of 45 and 90 m² in the first district, whose rents are not known.
        return rents(district.levelCount(), new int[] {0, 0}, new double[] {45, 90}, null)
                .predict(fit);
    }
}
