package dev.ergodic.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Keeps every public distribution and constraint on the lists that the other tests run through, and in the manual. */
class CatalogueTest {
    private static Stream<Method> factories(Class<?> type) {
        return Arrays.stream(type.getMethods()).filter(method -> method.getReturnType() == Distribution.class);
    }

    private static List<String> names(Class<?> type) {
        return factories(type).map(Method::getName).distinct().toList();
    }

    private static List<String> univariate() {
        return DistributionsTest.cases().stream().map(c -> c.law().toString()).toList();
    }

    @Test
    void everyDistributionIsListed() {
        // The flat density has no oracle, but every case of ConstraintsTest rests on it.
        List<String> listed = new ArrayList<>(List.of("flat"));
        listed.addAll(univariate());
        MultivariateTest.all().forEach(c -> listed.add(c.name()));
        assertThat(names(Distributions.class)).hasSizeGreaterThan(40).isSubsetOf(listed);
    }

    @Test
    void everyUnivariateDistributionHasAFarTail() throws IOException {
        List<String> listed = new ArrayList<>(List.of("mixture"));
        for (String line : Files.readAllLines(Path.of("src/test/resources/dev/ergodic/model/tails.csv"))) {
            listed.add(line.substring(0, line.indexOf(',')));
        }
        assertThat(names(Distributions.class))
                .filteredOn(univariate()::contains)
                .isNotEmpty()
                .isSubsetOf(listed);
    }

    @Test
    void everyConstraintIsListed() throws IllegalAccessException {
        List<Constraint> listed = ConstraintsTest.cases().stream()
                .map(ConstraintsTest.Case::constraint)
                .toList();
        for (Class<?> type : List.of(Constraints.class, Bounds.class)) {
            for (Field field : type.getFields()) {
                Constraint constraint = (Constraint) field.get(null);
                if (!(constraint instanceof Bounds bounds && bounds.isDiscrete())) {
                    assertThat(listed).as(field.getName()).contains(constraint);
                }
            }
        }
    }

    @Test
    void theManualNamesThemAll() throws IOException {
        String page = Files.readString(Path.of("../docs/distributions.md"));
        names(Distributions.class).forEach(name -> assertThat(page).contains("`" + name + "("));
        names(Distribution.class).forEach(name -> assertThat(page).contains("." + name + "("));
        Arrays.stream(Constraints.class.getFields())
                .forEach(field -> assertThat(page).contains("`" + field.getName() + "`"));
    }

    /** Each factory has an overload for every mix of numbers and expressions, in any of which two could be swapped. */
    @Test
    void everyOverloadKeepsItsArgumentsInOrder() throws ReflectiveOperationException {
        Set<String> built = Set.of("mixture", "flat");
        for (Method factory : factories(Distributions.class)
                .filter(m -> !built.contains(m.getName()))
                .toList()) {
            List<Expr> given = Stream.concat(
                            DistributionsTest.cases().stream()
                                    .map(DistributionsTest.Case::law)
                                    .filter(law -> law.toString().equals(factory.getName())),
                            MultivariateTest.all()
                                    .filter(c -> c.name().equals(factory.getName()))
                                    .map(MultivariateTest.Case::fixed))
                    .findFirst()
                    .orElseThrow()
                    .arguments();
            Class<?>[] types = factory.getParameterTypes();
            Object[] arguments = new Object[types.length];
            for (int k = 0; k < types.length; k++) {
                Expr value = given.get(k);
                arguments[k] = types[k] == double.class
                        ? (Object) Math.abs(value.node().values()[0])
                        : types[k] == Mat.class ? Mat.identity(3) : value;
            }
            List<Expr> kept = ((Distribution) factory.invoke(null, arguments)).arguments();
            for (int k = 0; k < types.length; k++) {
                Expr expected = arguments[k] instanceof Double number ? Real.of(number) : (Expr) arguments[k];
                assertThat(kept.get(k).node().values())
                        .as("%s", factory)
                        .containsExactly(expected.node().values());
            }
        }
    }
}
