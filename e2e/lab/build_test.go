//go:build race

package lab

import (
	"os/exec"
	"strings"
	"testing"
)

func TestARaceInABuiltProgramIsReported(t *testing.T) {
	dir := t.TempDir()
	binary, err := build(t.Context(), dir, "./testdata/racy")
	if err != nil {
		t.Fatal(err)
	}
	if err := racesIn(dir); err != nil {
		t.Fatalf("before it ran: %v", err)
	}
	cmd := exec.CommandContext(t.Context(), binary)
	cmd.Env = []string{reportRacesIn(dir)}
	ended := cmd.Run()
	if err := racesIn(dir); err == nil || !strings.Contains(err.Error(), "DATA RACE") {
		t.Errorf("it ended with %v, and the reports are %v", ended, err)
	}
}
