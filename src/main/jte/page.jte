@import jobeff.report.Block
@import jobeff.report.html.WebPage
@param WebPage page
<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,">
<title>${page.title()}</title>
@template.chartStyle()
@template.pageStyle()
</head>
<body>
<header><h1>${page.title()}</h1>@if(!page.subtitle().isEmpty())<p>${WebPage.sentence(page.subtitle())}</p>@endif</header>
<main>
@if(!page.warnings().isEmpty())
<details class="box warnings" open><summary>Warnings</summary>@template.part(new Block.Bullets(page.warnings()))</details>
@endif
@for(WebPage.Band group : page.groups())
<div class="${group.sideBySide() ? "tiles" : null}">
@for(Object part : group.parts())
@template.part(part)
@endfor
</div>
@endfor
@if(page.leftOut() > 0)
<p class="remark">${page.leftOut()} more parts left out to keep this page small.</p>
@endif
</main>
@template.script()
</body>
</html>
