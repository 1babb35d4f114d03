package dev.ergodic.io.chart;

import java.io.StringWriter;
import java.util.Locale;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Draws SVG. It uses no fonts, identifiers or style sheets, so any number of pictures can share a page. */
final class SvgCanvas implements Canvas {
    private final XMLStreamWriter xml;

    private SvgCanvas(XMLStreamWriter xml) {
        this.xml = xml;
    }

    static String render(Picture picture) {
        StringWriter text = new StringWriter();
        try {
            SvgCanvas canvas =
                    new SvgCanvas(XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text));
            String width = String.valueOf(picture.width());
            String height = String.valueOf(picture.height());
            canvas.open(
                    "svg",
                    "xmlns",
                    "http://www.w3.org/2000/svg",
                    "width",
                    width,
                    "height",
                    height,
                    "viewBox",
                    "0 0 " + width + " " + height,
                    "role",
                    "img",
                    "aria-label",
                    legal(picture.description()),
                    "font-family",
                    "Helvetica, Arial, sans-serif",
                    "stroke-linecap",
                    "round",
                    "stroke-linejoin",
                    "round");
            picture.paintOnWhite(canvas);
            canvas.close("");
            canvas.xml.close();
        } catch (XMLStreamException e) {
            throw new IllegalStateException(e);
        }
        return text.toString();
    }

    @Override
    public void stroke(Outline outline, Pen pen) {
        open(
                "path",
                "d",
                path(outline),
                "fill",
                "none",
                "stroke",
                hex(pen.color()),
                "stroke-width",
                number(pen.width()),
                "opacity",
                number(pen.opacity()),
                "stroke-dasharray",
                pen.dashed() ? "6 5" : "none");
        close("");
    }

    @Override
    public void fill(Outline outline, int color, double opacity) {
        open("path", "d", path(outline), "fill", hex(color), "opacity", number(opacity));
        close("");
    }

    @Override
    public void text(String text, double x, double baseline, TextStyle style) {
        open(
                "text",
                "transform",
                "translate(" + number(x) + " " + number(baseline) + ")" + (style.vertical() ? "rotate(-90)" : ""),
                "font-size",
                String.valueOf(style.size()),
                "font-weight",
                style.bold() ? "bold" : "normal",
                "fill",
                hex(style.color()),
                "text-anchor",
                style.anchor().name().toLowerCase(Locale.ROOT));
        close(legal(text));
    }

    @Override
    public void inset(double x, double y, double width, double height, Runnable drawing) {
        open("svg", "x", number(x), "y", number(y), "width", number(width), "height", number(height));
        drawing.run();
        close("");
    }

    private void open(String element, String... attributes) {
        try {
            xml.writeStartElement(element);
            for (int i = 0; i < attributes.length; i += 2) {
                xml.writeAttribute(attributes[i], attributes[i + 1]);
            }
        } catch (XMLStreamException e) {
            throw new IllegalStateException(e);
        }
    }

    private void close(String content) {
        try {
            xml.writeCharacters(content);
            xml.writeEndElement();
        } catch (XMLStreamException e) {
            throw new IllegalStateException(e);
        }
    }

    /** XML has no way to write control characters or half of a surrogate pair. */
    private static String legal(String text) {
        return text.replaceAll("[\\p{Cc}\\p{Cs}\\x{FFFE}\\x{FFFF}]", " ");
    }

    private static String path(Outline outline) {
        StringBuilder path = new StringBuilder();
        Outline.Vertex last = null;
        for (Outline.Vertex vertex : outline.vertices()) {
            if (!vertex.starts() && last != null && last.x() == vertex.x() && last.y() == vertex.y()) {
                path.append("h0");
            } else {
                path.append(vertex.starts() ? 'M' : 'L')
                        .append(number(vertex.x()))
                        .append(' ')
                        .append(number(vertex.y()));
            }
            last = vertex;
        }
        return path.toString();
    }

    private static String number(double value) {
        long tenths = Math.round(value * 10);
        return tenths % 10 == 0 ? Long.toString(tenths / 10) : Double.toString(tenths / 10.0);
    }

    private static String hex(int color) {
        return String.format(Locale.ROOT, "#%06x", color);
    }
}
