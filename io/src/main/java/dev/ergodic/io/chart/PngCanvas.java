package dev.ergodic.io.chart;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.geom.Path2D;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import javax.imageio.ImageIO;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** Draws into an image in memory, which needs no display. */
final class PngCanvas implements Canvas {
    private static final int SCALE = 2;

    private Graphics2D graphics;

    private PngCanvas(Graphics2D graphics) {
        this.graphics = graphics;
    }

    static byte[] render(Picture picture) {
        BufferedImage image =
                new BufferedImage(SCALE * picture.width(), SCALE * picture.height(), BufferedImage.TYPE_INT_RGB);
        Graphics2D graphics = image.createGraphics();
        graphics.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        graphics.setRenderingHint(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
        graphics.setRenderingHint(RenderingHints.KEY_FRACTIONALMETRICS, RenderingHints.VALUE_FRACTIONALMETRICS_ON);
        graphics.scale(SCALE, SCALE);
        picture.paintOnWhite(new PngCanvas(graphics));
        graphics.dispose();
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ImageOutputStream out = new MemoryCacheImageOutputStream(bytes)) {
            ImageIO.write(image, "png", out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    @Override
    public void stroke(Outline outline, Pen pen) {
        use(pen.color(), pen.opacity());
        float[] dashes = pen.dashed() ? new float[] {6, 5} : null;
        graphics.setStroke(
                new BasicStroke((float) pen.width(), BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND, 1, dashes, 0));
        graphics.draw(path(outline));
    }

    @Override
    public void fill(Outline outline, int color, double opacity) {
        use(color, opacity);
        graphics.fill(path(outline));
    }

    @Override
    public void text(String text, double x, double baseline, TextStyle style) {
        use(style.color(), 1);
        Graphics2D local = (Graphics2D) graphics.create();
        local.setFont(new Font(Font.SANS_SERIF, style.bold() ? Font.BOLD : Font.PLAIN, style.size()));
        local.translate(x, baseline);
        if (style.vertical()) {
            local.rotate(-Math.PI / 2);
        }
        float width = local.getFontMetrics().stringWidth(text);
        // The layout left room for the estimated width, so a wider font is condensed.
        double squeeze = width > 0 ? Math.min(1, style.width(text) / width) : 1;
        local.scale(squeeze, 1);
        float start = switch (style.anchor()) {
            case START -> 0;
            case MIDDLE -> -width / 2;
            case END -> -width;
        };
        local.drawString(text, start, 0);
        local.dispose();
    }

    @Override
    public void inset(double x, double y, double width, double height, Runnable drawing) {
        Graphics2D outer = graphics;
        graphics = (Graphics2D) outer.create();
        graphics.translate(x, y);
        graphics.clip(new Rectangle2D.Double(0, 0, width, height));
        drawing.run();
        graphics.dispose();
        graphics = outer;
    }

    private void use(int color, double opacity) {
        graphics.setColor(new Color((int) Math.round(255 * opacity) << 24 | color, true));
    }

    private static Path2D path(Outline outline) {
        Path2D path = new Path2D.Double();
        for (Outline.Vertex vertex : outline.vertices()) {
            if (vertex.starts()) {
                path.moveTo(vertex.x(), vertex.y());
            } else {
                path.lineTo(vertex.x(), vertex.y());
            }
        }
        return path;
    }
}
