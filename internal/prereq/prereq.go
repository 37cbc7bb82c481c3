// Package prereq lets a test depend on an installed program without ever
// skipping in silence.
package prereq

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

// Program returns the path of the first of names on PATH. If there is none, it
// ends the test as Missing does.
func Program(t testing.TB, howToGetIt string, names ...string) string {
	t.Helper()
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	Missing(t, strings.Join(names, " or ")+" is not on PATH; "+howToGetIt)
	return ""
}

// Missing skips the test with a reason that names what is missing and how to
// get it. Under CI=true it fails the test instead.
func Missing(t testing.TB, reason string) {
	t.Helper()
	if os.Getenv("CI") == "true" {
		t.Fatal(reason)
	}
	t.Skip(reason)
}
