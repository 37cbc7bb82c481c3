package terminal_test

import (
	"encoding/json"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/creack/pty"
	"github.com/google/go-cmp/cmp"
	"go.yaml.in/yaml/v3"

	"github.com/noderoll/noderoll/internal/terminal"
)

// steering are the characters of hostile that must not come out as they are.
const (
	steering = "\x1b\a\r\t\x7f\u009b\u0085\u202e\u2066\u2028"
	hostile  = "a" + steering + "\nforged: true"
)

func TestTextCannotSteerOrForgeALine(t *testing.T) {
	var page terminal.Page
	page.Line(1, hostile+"\x9b\xff", "b")
	page.Toned(terminal.Bad, 1, "c", terminal.Prose("d    "+hostile))
	var out strings.Builder
	if err := terminal.NewOutput(&out, func(string) string { return "" }).Print(&page); err != nil {
		t.Fatal(err)
	}
	want := "  a           forged: true\ufffd\ufffd  b\n  c                           d a forged: true\n"
	if diff := cmp.Diff(want, out.String()); diff != "" {
		t.Error(diff)
	}
}

func TestDataKeepsItsValuesAndCannotSteer(t *testing.T) {
	want := map[string][]string{hostile: {hostile, "no", "On", "null", "true", "1e3", "0123", "12:30", "", "~", "a: b", "a #b", "日本 🚀", `a\u202e"`}}
	document, _ := json.Marshal(want)
	for name, format := range map[string]struct {
		write func(io.Writer, json.RawMessage) error
		read  func([]byte, any) error
	}{"json": {terminal.JSON, json.Unmarshal}, "line": {terminal.JSONLine, json.Unmarshal}, "yaml": {terminal.YAML, yaml.Unmarshal}} {
		var out strings.Builder
		var got map[string][]string
		if err := format.write(&out, document); err != nil {
			t.Fatal(err)
		}
		if err := format.read([]byte(out.String()), &got); err != nil || !cmp.Equal(want, got) {
			t.Errorf("%s reads back as %q, %v", name, got, err)
		}
		if strings.ContainsAny(out.String(), steering) || regexp.MustCompile(`(?m)^\s*forged`).MatchString(out.String()) {
			t.Errorf("%s: %q", name, &out)
		}
	}
}

func TestYAMLKeepsOrderAndTypes(t *testing.T) {
	var out strings.Builder
	if err := terminal.YAML(&out, []byte(`{"id": 9007199254740993, "b": [], "a": {"n": null, "yes": true, "cluster": "no", "zone": "null"}}`)); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff("id: 9007199254740993\nb: []\na:\n  \"n\": null\n  \"yes\": true\n  cluster: \"no\"\n  zone: \"null\"\n", out.String()); diff != "" {
		t.Error(diff)
	}
}

// onScreen returns what write sends to a terminal of 30 columns and 6 rows.
func onScreen(t *testing.T, env map[string]string, write func(*terminal.Output) error) string {
	t.Helper()
	screen, tty, err := pty.Open()
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = screen.Close() }()
	if err := pty.Setsize(tty, &pty.Winsize{Cols: 30, Rows: 6}); err != nil {
		t.Fatal(err)
	}
	go func() {
		if err := write(terminal.NewOutput(tty, func(name string) string { return env[name] })); err != nil {
			t.Error(err)
		}
		_ = tty.Close()
	}()
	// It ends with an error, once the other side is closed.
	sent, _ := io.ReadAll(screen)
	return strings.ReplaceAll(string(sent), "\r\n", "\n")
}

func TestColourIsForTerminalsThatWantIt(t *testing.T) {
	say := func(o *terminal.Output) error { return o.Say(terminal.Good, fmt.Sprint("live ", o.Live())) }
	for want, env := range map[string]map[string]string{
		"\x1b[32mlive true\x1b[0m\n": {"TERM": "xterm"}, "live true\n": {"NO_COLOR": "1"}, "live false\n": {"TERM": "dumb"},
	} {
		if got := onScreen(t, env, say); got != want {
			t.Errorf("with %v: %q", env, got)
		}
	}
}

// visible replays the codes that erase a panel.
func visible(sent string) (rows []string) {
	erase := regexp.MustCompile(`^\r\x1b\[(\d+)A\x1b\[J`)
	for row := range strings.Lines(strings.NewReplacer("\x1b[?7l", "", "\x1b[?7h", "").Replace(sent)) {
		if code := erase.FindStringSubmatch(row); code != nil {
			up, _ := strconv.Atoi(code[1])
			rows, row = rows[:len(rows)-up], row[len(code[0]):]
		}
		rows = append(rows, strings.TrimSuffix(row, "\n"))
	}
	return rows
}

func TestAPanelFitsTheScreenAndReplacesTheLast(t *testing.T) {
	page := func(lines ...string) *terminal.Page {
		var p terminal.Page
		for _, line := range lines {
			p.Line(0, line)
		}
		return &p
	}
	got := visible(onScreen(t, map[string]string{"NO_COLOR": "1"}, func(o *terminal.Output) error {
		if err := o.Draw(page("first"), page("an earlier panel, which takes up two rows")); err != nil {
			return err
		}
		return o.Draw(page("second"), page("waiting for a pod that has a long name", strings.Repeat("日", 20), "e", "f", "g"))
	}))
	want := []string{"first", "second", "waiting for a pod that has a", "  long name", strings.Repeat("日", 14), "  " + strings.Repeat("日", 6), "(3 more lines)"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}
