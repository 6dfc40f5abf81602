//go:build linux || darwin

package main

import (
	"os"
	"syscall"
)

// tryLock locks a file until it is closed or the process ends, however that happens.
func tryLock(file *os.File) bool {
	return syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB) == nil
}
