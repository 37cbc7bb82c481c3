package lab

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strconv"
)

// Build compiles noderoll into dir and returns its path. It has the race detector
// if the caller has. The working directory must be inside the module.
func Build(ctx context.Context, dir string) (string, error) {
	return build(ctx, dir, "github.com/noderoll/noderoll/cmd/noderoll")
}

func build(ctx context.Context, dir, program string) (string, error) {
	binary := filepath.Join(dir, filepath.Base(program))
	output, err := exec.CommandContext(ctx, "go", "build", "-buildvcs=false", "-race="+strconv.FormatBool(detectsRaces()), "-o", binary, program).CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("build %s: %w\n%s", program, err, output)
	}
	return binary, nil
}

func detectsRaces() bool {
	info, ok := debug.ReadBuildInfo()
	return ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
}

// reportRacesIn is the variable that has a program write each race to a file in
// dir. Its exit status would not do, since tests kill it.
func reportRacesIn(dir string) string {
	return fmt.Sprintf("GORACE=atexit_sleep_ms=0 log_path=%q", filepath.Join(dir, "race"))
}

// racesIn returns the reports in dir as an error.
func racesIn(dir string) error {
	files, err := filepath.Glob(filepath.Join(dir, "race.*"))
	for _, file := range files {
		report, errRead := os.ReadFile(file)
		err = errors.Join(err, errRead, fmt.Errorf("the race detector reports:\n%s", report))
	}
	return err
}
