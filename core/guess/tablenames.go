package guess

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"hiveprep/core/recipe"
)

var (
	extensionPattern = regexp.MustCompile(`(?i)(\.(csv|tsv|txt|tab|dat|log|gz|tgz|tar|zip|xlsx|xlsm|\d+))*(#\d+)?$`)
	// The parts of a name that change from one file of a series to the next.
	seriesPattern = regexp.MustCompile(
		`(^|[^a-z])(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?|` +
			`nov(ember)?|dec(ember)?|q|copy|part)($|[^a-z])` +
			`|[0-9a-f]{8,}|\d+|[一二三四五六七八九十]+[月季]|副本|^x[a-z]{2}$|[-_.][a-z]{2}$|[-_. ][a-z]$`)
	wordPattern  = regexp.MustCompile(`[a-z]+|\d+`)
	blandPattern = regexp.MustCompile(`^((part(_[mr])?|sheet|gong_zuo_biao)?[\d_]*)$`)
)

func stemOf(file string) string { return extensionPattern.ReplaceAllString(path.Base(file), "") }

// seriesOf is what the names of the files in one series share: sales-01.csv and sales-feb.csv have the same.
// A name such as part-00000 has only its folders to tell.
func seriesOf(file string) string {
	stem := cmp.Or(stemOf(file), path.Base(file))
	words := strings.FieldsFunc(seriesPattern.ReplaceAllString(strings.ToLower(stem), "$1"), func(r rune) bool {
		return !unicode.IsLetter(r)
	})
	isBland := len(words) == 0 || strings.HasPrefix(stem, "part-") || strings.Contains(stem, "=")
	if folder := path.Dir(file); isBland && folder != "." && folder != "/" {
		return seriesOf(folder)
	}
	return strings.Join(words, "")
}

// sharedWords is the whole words that the names of files have in common, as a Hive name.
func sharedWords(files []string) string {
	first := recipe.HiveName(stemOf(files[0]))
	shared, isSame := wordPattern.FindAllString(first, -1), true
	for _, file := range files[1:] {
		name := recipe.HiveName(stemOf(file))
		words := wordPattern.FindAllString(name, -1)
		shared, isSame = slices.DeleteFunc(shared, func(word string) bool { return !slices.Contains(words, word) }),
			isSame && name == first
	}
	if isSame {
		return first
	}
	if name := strings.Trim(strings.Join(shared, "_"), "_0123456789"); len(name) >= 3 && len(name) <= 40 &&
		name != "yue" && name != "nian_yue" {
		return name
	}
	return ""
}

// tableName makes a name from what the names of a table's files have in common,
// or else from their folder, archive or workbook.
func tableName(files []string) string {
	name := sharedWords(files)
	// A name in a script that has no spelling in Hive must still differ from the next one.
	letters := strings.Join(strings.FieldsFunc(stemOf(files[0]), func(r rune) bool { return !unicode.IsLetter(r) }), "")
	if letters != "" && recipe.HiveName(letters) == "" {
		return "data_" + lineHash([]byte(letters))
	}
	for folders := slices.Clone(files); blandPattern.MatchString(name) && strings.Contains(folders[0], "/") &&
		folders[0] != "/"; {
		for i := range folders {
			folders[i] = path.Dir(folders[i])
		}
		name = cmp.Or(sharedWords(folders), name)
		if name != "" && name[0] <= '9' && len(files) == 1 {
			break
		}
	}
	if name != "" && name[0] <= '9' {
		name = "data_" + name
	}
	return cmp.Or(name, "data")
}
