package main

func buildEdge(dir string) error { return nil }
