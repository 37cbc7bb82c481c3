// Package terminal writes what the command line prints. Names and reasons pass through it,
// and cannot move the cursor, start a line or reverse the text around them.
package terminal

import (
	"io"
	"strings"
	"text/tabwriter"
	"unicode"
)

// Tone is the colour of a line, as the parameter of its escape code.
type Tone string

// The tones. The words always say what the colour does.
const (
	Plain  Tone = ""
	Strong Tone = "1"
	Quiet  Tone = "2"
	Bad    Tone = "31"
	Good   Tone = "32"
	Warn   Tone = "33"
	Active Tone = "36"
)

func (t Tone) paint(text string, colour bool) string {
	if !colour || t == Plain {
		return text
	}
	return "\x1b[" + string(t) + "m" + text + "\x1b[0m"
}

func steers(r rune) bool {
	return unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

func harmless(text string) string {
	return strings.Map(func(r rune) rune {
		if steers(r) {
			return ' '
		}
		return r
	}, text)
}

// Prose is for what people typed. It also closes up spaces, with which a text could wrap
// so as to look like a line of its own.
func Prose(text string) string { return strings.Join(strings.Fields(harmless(text)), " ") }

// Page collects indented lines. Neighbouring lines of several cells align.
type Page struct {
	text  strings.Builder
	tones []Tone
}

// Line adds a line with no colour.
func (p *Page) Line(depth int, cells ...string) { p.Toned(Plain, depth, cells...) }

// Toned adds a line in a colour.
func (p *Page) Toned(tone Tone, depth int, cells ...string) {
	p.text.WriteString(strings.Repeat("  ", depth))
	for i, cell := range cells {
		if i > 0 {
			p.text.WriteByte('\t')
		}
		p.text.WriteString(harmless(cell))
	}
	p.text.WriteByte('\n')
	p.tones = append(p.tones, tone)
}

// Heading starts a section.
func (p *Page) Heading(text string) {
	p.Line(0)
	p.Toned(Strong, 1, text)
}

type line struct {
	tone Tone
	text string
}

// lines aligns before any colour is added, since tabwriter would count its codes as text.
func (p *Page) lines() []line {
	var aligned strings.Builder
	table := tabwriter.NewWriter(&aligned, 0, 0, 2, ' ', 0)
	// Neither can fail, since the builder cannot.
	_, _ = io.WriteString(table, p.text.String())
	_ = table.Flush()
	lines := make([]line, 0, len(p.tones))
	for text := range strings.Lines(aligned.String()) {
		lines = append(lines, line{p.tones[len(lines)], strings.TrimRight(text, " \n")})
	}
	return lines
}
