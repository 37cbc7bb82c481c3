package export

import (
	"encoding/csv"
	"io"
	"regexp"
	"strconv"
	"strings"
	"time"
)

const (
	// Without the mark, Excel reads UTF-8 in the system's code page.
	byteOrderMark = "\uFEFF"
	// Excel spills a cell of over 32,767 characters into the next row.
	longestCell = 32000
)

// formula matches where a spreadsheet could see one begin. Where the list separator is a
// semicolon or a tab, that is also after those, and after a line break despite the quotes.
var formula = regexp.MustCompile(`(^|[;\t\r\n])([ "\p{Z}\p{Cf}\x00-\x08\x0b\x0c\x0e-\x1f]*[=+\-@＝＋－＠])`)

// sheet writes CSV whose cells stay text.
type sheet struct{ csv *csv.Writer }

func newSheet(w io.Writer, header []string) sheet {
	_, _ = io.WriteString(w, byteOrderMark) // The next write fails too.
	s := sheet{csv.NewWriter(w)}
	s.csv.UseCRLF = true
	s.row(header...)
	return s
}

// row leaves any error to flush.
func (s sheet) row(cells ...string) {
	for i, cell := range cells {
		cells[i] = inert(cell)
	}
	_ = s.csv.Write(cells)
}

func (s sheet) flush() error {
	s.csv.Flush()
	return s.csv.Error()
}

func inert(cell string) string {
	if mayHoldFormula(cell) {
		cell = formula.ReplaceAllString(cell, "$1'$2")
	}
	if len(cell) > longestCell {
		cell = strings.ToValidUTF8(cell[:longestCell], "") + "…"
	}
	return cell
}

// mayHoldFormula spares most cells the regular expression, which is slow.
func mayHoldFormula(cell string) bool {
	if cell == "" {
		return false
	}
	first := cell[0] | 0x20
	plain := 'a' <= first && first <= 'z' || '0' <= cell[0] && cell[0] <= '9'
	return !plain || strings.ContainsAny(cell, ";\t\r\n")
}

// moment is a time in UTC, in the one form that spreadsheets read as a time in every locale.
func moment(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return t.UTC().Format(time.DateTime)
}

func id(n int64) string {
	if n == 0 {
		return ""
	}
	return strconv.FormatInt(n, 10)
}
