// Command app is the page.
package main

import (
	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"hiveprep/web"
)

func main() {
	web.Route()
	app.RunWhenOnBrowser()
}
