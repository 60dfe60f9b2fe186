<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE PubmedArticleSet PUBLIC "-//NLM//DTD PubMedArticle, 1st January 2024//EN" "pubmed_240101.dtd">
<PubmedArticleSet>
<PubmedArticle>
<MedlineCitation>
<PMID Version="1">90000001</PMID>
<DateRevised><Year>2023</Year><Month>01</Month><Day>09</Day></DateRevised>
<Article>
<Journal><JournalIssue><PubDate><Year>2021</Year><Month>Feb</Month><Day>15</Day></PubDate></JournalIssue><Title>Harbour Medicine</Title></Journal>
<ArticleTitle>Zorvamycin against <i>Vibrio</i> in Côte Verte.</ArticleTitle>
<Abstract>
<AbstractText Label="BACKGROUND">Wells carry <i>Vibrio cholerae</i> after floods.</AbstractText>
<AbstractText Label="RESULTS">Counts fell from 10<sup>5</sup> to none.</AbstractText>
<CopyrightInformation>Copyright the authors.</CopyrightInformation>
</Abstract>
<AuthorList><Author><LastName>Okafor</LastName><ForeName>Nneka A</ForeName><Initials>NA</Initials></Author></AuthorList>
</Article>
<MeshHeadingList><MeshHeading><DescriptorName>Cholera</DescriptorName><QualifierName>drug therapy</QualifierName></MeshHeading></MeshHeadingList>
<CommentsCorrectionsList><CommentsCorrections><PMID>123</PMID></CommentsCorrections></CommentsCorrectionsList>
</MedlineCitation>
<PubmedData>
<ArticleIdList><ArticleId IdType="doi">10.5555/HM.2021.1</ArticleId></ArticleIdList>
<ReferenceList><Reference><ArticleIdList><ArticleId IdType="doi">10.5555/other</ArticleId></ArticleIdList></Reference></ReferenceList>
</PubmedData>
</PubmedArticle>
<PubmedBookArticle>
<BookDocument>
<PMID Version="1">90000002</PMID>
<Book><BookTitle>Notes on Fevers</BookTitle><PubDate><Year>1993</Year></PubDate></Book>
<ArticleTitle>Marsh fever</ArticleTitle>
<Abstract><AbstractText>It comes with the rains.</AbstractText></Abstract>
<ContributionDate><Year>2006</Year><Month>2</Month><Day>15</Day></ContributionDate>
</BookDocument>
</PubmedBookArticle>
<DeleteCitation><PMID Version="1">90000003</PMID></DeleteCitation>
</PubmedArticleSet>
