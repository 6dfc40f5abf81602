package kit

import (
	"archive/zip"
	"cmp"
	"context"
	"io"

	"hiveprep/core/job"
	"hiveprep/core/source"
)

// ZipName is the name of a kit as one download.
const ZipName = "hiveprep-kit.zip"

type spooled struct {
	source.Spool
	data io.ReaderAt
}

func (s *spooled) Close() (err error) {
	s.data, err = s.Finish()
	return err
}

// ReadFrom lets the spool take a helper's file without a copy.
func (s *spooled) ReadFrom(r io.Reader) (int64, error) { return io.Copy(s.Spool, r) }

// Zip writes a job's kit as a zip. Partitions are written side by side, so each
// waits in scratch for its turn. Entries are stored: the file never leaves the
// device, and compressing would take many times as long as cleaning.
func Zip(ctx context.Context, j *job.Job, scratch source.Scratch, w io.Writer, word Worder) error {
	var spools []*spooled
	entries, err := write(ctx, j, func(string) (io.WriteCloser, error) {
		spool, err := scratch()
		spools = append(spools, &spooled{Spool: spool})
		return spools[len(spools)-1], err
	}, word)
	if err != nil {
		return err
	}
	headers := &struct{ io.Writer }{w}
	archive, blank := zip.NewWriter(headers), make([]byte, 1<<20)
	for i, entry := range entries {
		const utf8Name, firstDOSDate = 1 << 11, 1<<5 | 1
		header := &zip.FileHeader{Name: entry.path, Flags: utf8Name, ReaderVersion: 20, CRC32: entry.CRC,
			CompressedSize64: uint64(entry.Size), UncompressedSize64: uint64(entry.Size)}
		header.ModifiedDate = firstDOSDate //nolint:staticcheck // CreateRaw does not read Modified
		header.SetMode(0o644)
		out, err := archive.CreateRaw(header)
		if err = cmp.Or(err, archive.Flush(), ctx.Err()); err != nil {
			return err
		}
		// The content goes straight to w, which may take it without a copy. The zip writer only has to count it.
		if _, err = io.Copy(w, io.NewSectionReader(spools[i].data, 0, entry.Size)); err != nil {
			return err
		}
		headers.Writer = io.Discard
		for left := entry.Size; left > 0 && err == nil; left -= int64(len(blank)) {
			_, err = out.Write(blank[:min(left, int64(len(blank)))])
		}
		err, headers.Writer = cmp.Or(err, archive.Flush()), w
		if err != nil {
			return err
		}
		spools[i] = nil
	}
	return archive.Close()
}
