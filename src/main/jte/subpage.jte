@import jobeff.report.html.WebPage
@param jobeff.report.Block.Subpage subpage
@param java.util.List<WebPage.Band> bands
<template data-link="${subpage.link()}"><p><a href="#">← The whole summary</a></p><h2 tabindex="-1">${WebPage.sentence(subpage.title())}</h2>
@template.bands(bands)
</template>
