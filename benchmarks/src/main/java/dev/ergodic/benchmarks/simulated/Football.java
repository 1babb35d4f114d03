package dev.ergodic.benchmarks.simulated;

import static dev.ergodic.model.Distributions.*;

import dev.ergodic.io.DataFile;
import dev.ergodic.model.Model;
import dev.ergodic.model.Real;
import dev.ergodic.model.Vec;

/** The scores of a league in which each team has an attack and a defence (Maher 1982). */
final class Football {
    private static final int TEAMS = 30;

    private Football() {}

    static Model model(DataFile data) {
        int teams = data.integer("teams");
        int[] home = data.indicesFromOne("home");
        int[] away = data.indicesFromOne("away");
        return Model.of(m -> {
            Real base = m.param("base", normal(0, 1));
            Real advantage = m.param("advantage", normal(0, 0.5));
            Real sdAttack = m.param("sd_attack", halfNormal(0.5));
            Real sdDefence = m.param("sd_defence", halfNormal(0.5));
            Vec attack = m.params("z_attack", teams, normal(0, 1)).times(sdAttack);
            Vec defence = m.params("z_defence", teams, normal(0, 1)).times(sdDefence);
            Vec logHome = attack.at(home).minus(defence.at(away)).plus(base).plus(advantage);
            Vec logAway = attack.at(away).minus(defence.at(home)).plus(base);
            m.observe("home_goals", poissonLog(logHome), data.ints("home_goals"));
            m.observe("away_goals", poissonLog(logAway), data.ints("away_goals"));
        });
    }

    /** Each team is host once to every other, in as many rounds as that takes. */
    static void simulate(SimulatedData data) {
        double[] attack = data.normals(TEAMS, 0, 0.3);
        double[] defence = data.normals(TEAMS, 0, 0.2);
        int matches = TEAMS * (TEAMS - 1);
        int[] home = new int[matches];
        int[] away = new int[matches];
        int[] homeGoals = new int[matches];
        int[] awayGoals = new int[matches];
        for (int i = 0; i < matches; i++) {
            home[i] = i % TEAMS;
            away[i] = (home[i] + 1 + i / TEAMS) % TEAMS;
            homeGoals[i] = data.poisson(Math.exp(0.35 + attack[home[i]] - defence[away[i]]));
            awayGoals[i] = data.poisson(Math.exp(0.1 + attack[away[i]] - defence[home[i]]));
        }
        data.put("N", matches).put("teams", TEAMS).putIndices("home", home).putIndices("away", away);
        data.put("home_goals", homeGoals).put("away_goals", awayGoals);
    }
}
