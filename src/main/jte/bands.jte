@import jobeff.report.html.WebPage
@param java.util.List<WebPage.Band> bands
@for(WebPage.Band band : bands)
<div class="${band.sideBySide() ? "tiles" : null}">
@for(Object part : band.parts())
@template.part(part)
@endfor
</div>
@endfor
