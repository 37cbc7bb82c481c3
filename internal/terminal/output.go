package terminal

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/term"
	"golang.org/x/text/width"
)

// Is reports whether a file is a terminal.
func Is(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

// Output is standard output or standard error.
type Output struct {
	io.Writer
	// screen is nil unless it is a terminal that takes escape codes.
	screen *os.File
	colour bool
	// panelRows is the height of the panel that is on the screen.
	panelRows int
}

// NewOutput heeds TERM and NO_COLOR.
func NewOutput(w io.Writer, env func(string) string) *Output {
	o := &Output{Writer: w}
	if file, ok := w.(*os.File); ok && Is(file) && env("TERM") != "dumb" {
		o.screen, o.colour = file, env("NO_COLOR") == ""
	}
	return o
}

// Live reports whether it can Draw.
func (o *Output) Live() bool { return o.screen != nil }

// Print writes a page, in the place of the panel if there is one.
func (o *Output) Print(p *Page) error {
	_, err := io.WriteString(o.Writer, o.erase()+o.render(p.lines()))
	return err
}

// Say prints one line.
func (o *Output) Say(tone Tone, text string) error {
	var p Page
	p.Toned(tone, 0, Prose(text))
	return o.Print(&p)
}

// Draw prints lines that stay, and below them a panel that the next Draw or Print replaces.
func (o *Output) Draw(lasting, panel *Page) error {
	columns, rows, _ := term.GetSize(int(o.screen.Fd()))
	columns, rows = max(20, cmp.Or(columns, 80)), max(4, cmp.Or(rows, 24))
	var wrapped []line
	for _, l := range panel.lines() {
		wrapped = append(wrapped, l.wrap(columns-1)...)
	}
	// The cursor cannot go back to a row that has scrolled away.
	if len(wrapped) >= rows {
		wrapped = append(wrapped[:rows-2], line{Quiet, fmt.Sprintf("(%d more lines)", len(wrapped)-rows+2)})
	}
	// Nor may the terminal add rows, where it takes a character to be wider than we do.
	const wrapOff, wrapOn = "\x1b[?7l", "\x1b[?7h"
	text := o.erase() + o.render(lasting.lines()) + wrapOff + o.render(wrapped) + wrapOn
	o.panelRows = len(wrapped)
	_, err := io.WriteString(o.Writer, text)
	return err
}

func (o *Output) erase() (code string) {
	if o.panelRows > 0 {
		code, o.panelRows = fmt.Sprintf("\r\x1b[%dA\x1b[J", o.panelRows), 0
	}
	return code
}

func (o *Output) render(lines []line) string {
	var text strings.Builder
	for _, l := range lines {
		text.WriteString(l.tone.paint(l.text, o.colour) + "\n")
	}
	return text.String()
}

// wrap breaks a line between words where it can, and indents what it carries over.
func (l line) wrap(columns int) (rows []line) {
	rest := strings.TrimLeft(l.text, " ")
	indent := min(len(l.text)-len(rest), columns/4)
	for margin := indent; ; margin = indent + 2 {
		row := fitting(rest, columns-margin)
		rows = append(rows, line{l.tone, strings.Repeat(" ", margin) + row})
		if rest = strings.TrimLeft(rest[len(row):], " "); rest == "" {
			return rows
		}
	}
}

func fitting(text string, columns int) string {
	space := 0
	for i, r := range text {
		if r == ' ' {
			space = i
		}
		if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
			columns--
		}
		if columns--; columns < 0 {
			return text[:cmp.Or(space, i)]
		}
	}
	return text
}
