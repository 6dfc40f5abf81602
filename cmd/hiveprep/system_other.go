//go:build !linux && !darwin

package main

import (
	"math"
	"os"
)

// tryLock never succeeds here, so no run clears up after another.
func tryLock(*os.File) bool { return false }

// openFileLimit is no limit, as on Windows.
func openFileLimit() int { return math.MaxInt32 }
