//go:build !linux && !darwin

package main

import "os"

// tryLock never succeeds here, so no run clears up after another.
func tryLock(*os.File) bool { return false }
