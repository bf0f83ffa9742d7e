/** Each work, under the words that cite it. */
const REFERENCES = {
  'Airola et al. 2011':
    'Airola A, Pahikkala T, Waegeman W, De Baets B, Salakoski T. An experimental comparison of cross-validation techniques for estimating the area under the ROC curve. Computational Statistics and Data Analysis 2011;55(4):1828–1844.',
  'Breiman 2001': 'Breiman L. Random forests. Machine Learning 2001;45(1):5–32.',
  'Coelho et al. 2010':
    'Coelho F, Braga AP, Verleysen M. Multi-objective semi-supervised feature selection and model selection based on Pearson’s correlation coefficient. In: CIARP 2010. Lecture Notes in Computer Science 6419:509–516.',
  'Cohen 1960':
    'Cohen J. A coefficient of agreement for nominal scales. Educational and Psychological Measurement 1960;20(1):37–46.',
  'Collins et al. 2024':
    'Collins GS, Moons KGM, Dhiman P, et al. TRIPOD+AI statement: updated guidance for reporting clinical prediction models that use regression or machine learning methods. BMJ 2024;385:e078378.',
  'Cortes and Vapnik 1995':
    'Cortes C, Vapnik V. Support-vector networks. Machine Learning 1995;20(3):273–297.',
  'DeLong et al. 1988':
    'DeLong ER, DeLong DM, Clarke-Pearson DL. Comparing the areas under two or more correlated receiver operating characteristic curves: a nonparametric approach. Biometrics 1988;44(3):837–845.',
  'DerSimonian and Laird 1986':
    'DerSimonian R, Laird N. Meta-analysis in clinical trials. Controlled Clinical Trials 1986;7(3):177–188.',
  'Finlayson and Trezzi 2004':
    'Finlayson GD, Trezzi E. Shades of gray and colour constancy. In: Twelfth Color Imaging Conference 2004:37–41.',
  'Haralick et al. 1973':
    'Haralick RM, Shanmugam K, Dinstein I. Textural features for image classification. IEEE Transactions on Systems, Man, and Cybernetics 1973;SMC-3(6):610–621.',
  'Joachims 1999':
    'Joachims T. Transductive inference for text classification using support vector machines. In: Proceedings of the 16th International Conference on Machine Learning 1999:200–209.',
  'Kononenko 1994':
    'Kononenko I. Estimating attributes: analysis and extensions of RELIEF. In: Machine Learning: ECML-94. Lecture Notes in Computer Science 784:171–182.',
  'Masood and Al-Jumaily 2015':
    'Masood A, Al-Jumaily A. Semi advised SVM with adaptive differential evolution based feature selection for skin cancer diagnosis. Journal of Computer and Communications 2015;3(11):184–190.',
  'Mitra et al. 2002':
    'Mitra P, Murthy CA, Pal SK. Unsupervised feature selection using feature similarity. IEEE Transactions on Pattern Analysis and Machine Intelligence 2002;24(3):301–312.',
  'Nadeau and Bengio 2003':
    'Nadeau C, Bengio Y. Inference for the generalization error. Machine Learning 2003;52(3):239–281.',
  'Nogueira et al. 2018':
    'Nogueira S, Sechidis K, Brown G. On the stability of feature selection algorithms. Journal of Machine Learning Research 2018;18(174):1–54.',
  'Ojala et al. 2002':
    'Ojala T, Pietikäinen M, Mäenpää T. Multiresolution gray-scale and rotation invariant texture classification with local binary patterns. IEEE Transactions on Pattern Analysis and Machine Intelligence 2002;24(7):971–987.',
  'Oquab et al. 2024':
    'Oquab M, Darcet T, Moutakanni T, et al. DINOv2: learning robust visual features without supervision. Transactions on Machine Learning Research 2024.',
  'Otsu 1979':
    'Otsu N. A threshold selection method from gray-level histograms. IEEE Transactions on Systems, Man, and Cybernetics 1979;9(1):62–66.',
  'Platt 1999':
    'Platt JC. Probabilistic outputs for support vector machines and comparisons to regularized likelihood methods. In: Advances in Large Margin Classifiers. MIT Press 1999:61–74.',
  'Riley et al. 2020':
    'Riley RD, Ensor J, Snell KIE, et al. Calculating the sample size required for developing a clinical prediction model. BMJ 2020;368:m441.',
  'Ruifrok and Johnston 2001':
    'Ruifrok AC, Johnston DA. Quantification of histochemical staining by color deconvolution. Analytical and Quantitative Cytology and Histology 2001;23(4):291–299.',
  'Storn and Price 1997':
    'Storn R, Price K. Differential evolution: a simple and efficient heuristic for global optimization over continuous spaces. Journal of Global Optimization 1997;11(4):341–359.',
  'Uno et al. 2007':
    'Uno H, Cai T, Tian L, Wei LJ. Evaluating prediction rules for t-year survivors with censored regression models. Journal of the American Statistical Association 2007;102(478):527–537.',
  'Van Calster et al. 2019':
    'Van Calster B, McLernon DJ, van Smeden M, Wynants L, Steyerberg EW. Calibration: the Achilles heel of predictive analytics. BMC Medicine 2019;17:230.',
  'Vickers and Elkin 2006':
    'Vickers AJ, Elkin EB. Decision curve analysis: a novel method for evaluating prediction models. Medical Decision Making 2006;26(6):565–574.',
  'Wilson 1927':
    'Wilson EB. Probable inference, the law of succession, and statistical inference. Journal of the American Statistical Association 1927;22(158):209–212.',
};

export const cite = (work: keyof typeof REFERENCES) => `(${work})`;

export const referencesIn = (text: string) =>
  Object.entries(REFERENCES).flatMap(([work, reference]) => (text.includes(`(${work})`) ? reference : []));
