package unpack

import (
	"archive/zip"
	"cmp"
	"errors"

	"hiveprep/core/notice"
	"hiveprep/core/source"
	"hiveprep/core/unpack/xlsx"
)

// MaxWorkbook is the bound on a workbook's expanded size in the page and on the command line.
const MaxWorkbook = 1 << 30

// workbook adds each sheet as comma-separated text, with a line for each row.
func (u *unpacker) workbook(file source.File, archive *zip.Reader, expanded uint64) error {
	if int64(expanded) > u.maxWorkbook {
		return notice.New(notice.ExpansionLimit, "file", file.Name, "limit", u.maxWorkbook)
	}
	book, err := xlsx.Open(u.ctx, archive)
	if err != nil {
		return cmp.Or(u.ctx.Err(), u.leaveOut(notice.DamagedArchive, file, "cause", err))
	}
	if err := u.count(file, len(book.Sheets)); err != nil {
		return err
	}
	for _, sheet := range book.Sheets {
		name := file.Name
		if len(book.Sheets) > 1 {
			name += "/" + sheet.Name
		}
		if sheet.IsHidden {
			u.opened.LeftOut = append(u.opened.LeftOut, notice.New(notice.HiddenSheet, "file", name))
		} else if err := u.sheet(book, sheet, name); err != nil {
			return err
		}
	}
	return nil
}

func (u *unpacker) sheet(book *xlsx.Book, sheet xlsx.Sheet, name string) error {
	lines, err := book.Read(u.ctx, sheet, min(u.room, u.maxWorkbook))
	u.room -= lines.Size()
	if u.room < 0 || errors.Is(err, xlsx.ErrTooLarge) {
		return u.tooLarge
	} else if err != nil {
		return cmp.Or(u.ctx.Err(), u.leaveOut(notice.DamagedArchive, source.File{Name: name}, "cause", err))
	}
	var notices []*notice.Notice
	if lines.Uncomputed > 0 {
		notices = append(notices, notice.New(notice.UncomputedFormulas, "file", name, "count", lines.Uncomputed))
	}
	if lines.MergedMeasures > 0 {
		notices = append(notices, notice.New(notice.MergedMeasures, "file", name, "count", lines.MergedMeasures))
	}
	text, err := u.scratch.Write(name, lines.Write)
	if err == nil {
		u.opened.Texts = append(u.opened.Texts,
			&source.Text{File: text, Encoding: source.UTF8, Sheet: true, Notices: notices})
	}
	return err
}
